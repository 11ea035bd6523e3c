package org.ziggurat.format.kit;

import org.ziggurat.error.ZigguratException;

/**
 * A sound file is of a variant that no built-in reader takes. It goes to Bio-Formats if that is
 * installed, so the user sees this only for a file that Bio-Formats cannot be given.
 */
public final class UnreadVariantException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  private final String statement;

  /** {@code variant} can follow "is", as "a Leica SCN slide" can. */
  public UnreadVariantException(Object file, String variant) {
    super(
        "%s is %s, which only Bio-Formats reads; open it by itself, from a disk or a share."
            .formatted(file, variant));
    statement = file + " is " + variant;
  }

  /** A clause that names the file and its variant. */
  public String statement() {
    return statement;
  }
}
