package org.ziggurat.error;

/** No reader claims the input: it is not an image, as opposed to an image that is damaged. */
public final class UnknownFormatException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  public UnknownFormatException(Object input) {
    super(input + " is not an image in a format that Ziggurat reads; export it as OME-TIFF first.");
  }

  /** For a folder that is not one image as it stands, with a reason of its own. */
  public UnknownFormatException(ZigguratException reason) {
    super(String.valueOf(reason.getMessage()), reason);
  }
}
