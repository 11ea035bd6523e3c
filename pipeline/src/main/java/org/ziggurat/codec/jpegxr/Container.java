package org.ziggurat.codec.jpegxr;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.ziggurat.codec.decode.DecodeException;

/**
 * The tags around a codestream, which are laid out as a TIFF's.
 *
 * @param image the offset of the picture's codestream
 * @param alpha the offset of a second codestream that holds its alpha, or 0
 */
record Container(int image, int alpha) {
  private static final int SIGNATURE = 0xBC4949;
  private static final int ORIENTATION = 0xBC02;
  private static final int IMAGE_OFFSET = 0xBCC0;
  private static final int ALPHA_OFFSET = 0xBCC2;
  private static final int ENTRY_BYTES = 12;

  static Container parse(byte[] bytes, int length) throws DecodeException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (length < 8 || (buffer.getInt(0) & 0xFFFFFF) != SIGNATURE) {
      throw new DecodeException("it is not JPEG XR");
    }
    int directory = within(buffer.getInt(4), length);
    int end = within(directory + 2 + ENTRY_BYTES * buffer.getChar(directory), length);
    int image = 0;
    int alpha = 0;
    for (int entry = directory + 2; entry < end; entry += ENTRY_BYTES) {
      int tag = buffer.getChar(entry);
      int value = buffer.getInt(entry + 8);
      if (tag == IMAGE_OFFSET) {
        image = within(value, length);
      } else if (tag == ALPHA_OFFSET) {
        alpha = within(value, length);
      } else if (tag == ORIENTATION && (value & 0xFF) != 0) {
        throw ImageHeader.unsupported("that is to be turned or mirrored");
      }
    }
    return new Container(image, alpha);
  }

  private static int within(int offset, int length) throws DecodeException {
    if (offset < 0 || offset > length) {
      throw BitReader.corrupt();
    }
    return offset;
  }
}
