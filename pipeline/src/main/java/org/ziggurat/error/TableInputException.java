package org.ziggurat.error;

/** An input that was opened as images is a table, which {@code Tables.open} reads. */
public final class TableInputException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  public TableInputException(Object input) {
    super(input + " is an AnnData table, and not an image; choose an image instead.");
  }
}
