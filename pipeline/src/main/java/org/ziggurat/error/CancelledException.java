package org.ziggurat.error;

/** The work stopped because it was asked to. */
public final class CancelledException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  public CancelledException() {
    super("The conversion was cancelled.");
  }
}
