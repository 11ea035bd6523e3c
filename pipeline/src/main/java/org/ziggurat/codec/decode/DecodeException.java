package org.ziggurat.codec.decode;

import org.jspecify.annotations.Nullable;

/** Compressed data is damaged. The message is a clause, for a reader to put in its own sentence. */
public final class DecodeException extends Exception {
  private static final long serialVersionUID = 1L;

  public DecodeException(String clause) {
    super(clause);
  }

  public DecodeException(String clause, @Nullable Throwable cause) {
    super(clause, cause);
  }

  static DecodeException overlong(long capacity) {
    return new DecodeException("it decodes to more than " + capacity + " bytes");
  }
}
