package org.ziggurat.error;

/** A setting is malformed, or contradicts another or the image. Nothing has been written. */
public final class SettingsException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  public SettingsException(String sentence) {
    super(sentence);
  }
}
