package org.ziggurat.error;

import org.jspecify.annotations.Nullable;

/** The output's disk is full, or too small. The same job may succeed once there is room. */
public final class NoSpaceException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  public NoSpaceException(String sentence, @Nullable Throwable cause) {
    super(sentence, cause);
  }
}
