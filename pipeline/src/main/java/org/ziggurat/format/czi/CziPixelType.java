package org.ziggurat.format.czi;

import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.VoxelType;

/** The kinds of pixel. Colour is stored as blue, green and red, and then any alpha. */
enum CziPixelType {
  GRAY8(0, VoxelType.UINT8, 1),
  GRAY16(1, VoxelType.UINT16, 1),
  GRAY32_FLOAT(2, VoxelType.FLOAT32, 1),
  BGR24(3, VoxelType.UINT8, 3),
  BGR48(4, VoxelType.UINT16, 3),
  BGR96_FLOAT(8, VoxelType.FLOAT32, 3),
  BGRA32(9, VoxelType.UINT8, 4),
  GRAY32(12, VoxelType.INT32, 1),
  GRAY64_FLOAT(13, VoxelType.FLOAT64, 1);

  final int code;
  final VoxelType type;
  final int samples;

  CziPixelType(int code, VoxelType type, int samples) {
    this.code = code;
    this.type = type;
    this.samples = samples;
  }

  static CziPixelType of(int code, Object file) {
    return Stream.of(values())
        .filter(each -> each.code == code)
        .findFirst()
        .orElseThrow(
            () ->
                ZigguratException.unsupported(
                    file, code == 10 || code == 11 ? "complex numbers" : "pixel type " + code));
  }
}
