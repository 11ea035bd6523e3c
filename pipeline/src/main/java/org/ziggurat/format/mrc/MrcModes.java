package org.ziggurat.format.mrc;

import java.util.List;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.volume.ChannelSets;
import org.ziggurat.format.volume.Extent;
import org.ziggurat.format.volume.StoredSample;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;

/** The types of voxel that a header's mode stands for. */
final class MrcModes {
  private static final int IMOD_STAMP = 1146047817;
  private static final int IMOD_PACKED_BYTES = 16;

  private MrcModes() {}

  static StoredSample sample(MrcHeader header, Object file) {
    int mode = hasPackedBytes(header) ? 101 : header.mode();
    VoxelType type =
        switch (mode) {
          case 0 -> hasSignedBytes(header) ? VoxelType.INT8 : VoxelType.UINT8;
          case 1, 3, 5 -> VoxelType.INT16;
          case 2, 4, 12 -> VoxelType.FLOAT32;
          case 6 -> VoxelType.UINT16;
          case 7 -> VoxelType.INT32;
          case 16, 101 -> VoxelType.UINT8;
          default ->
              throw new UnreadVariantException(
                  file,
                  header.mode() >= 1000
                      ? "a compressed MRCZ file"
                      : "MRC of the mode " + header.mode());
        };
    StoredSample.Packing packing =
        switch (mode) {
          case 12 -> StoredSample.Packing.HALF_FLOAT;
          case 101 -> StoredSample.Packing.NIBBLES;
          default -> StoredSample.Packing.NONE;
        };
    return new StoredSample(type, header.bytes().order(), packing);
  }

  /** The dimensions of one section, with the parts of a complex or a colour pixel first. */
  static List<Extent> section(MrcHeader header) {
    return List.of(
        new Extent(Axis.C, isComplex(header) ? 2 : header.mode() == 16 ? 3 : 1),
        new Extent(Axis.X, header.size(0) * (hasPackedBytes(header) ? 2L : 1L)),
        new Extent(Axis.Y, header.size(1)));
  }

  static ImageInfo withChannels(MrcHeader header, ImageInfo info) {
    if (isComplex(header)) {
      return ChannelSets.complex(info);
    }
    return header.mode() == 16 ? ChannelSets.colour(info) : info;
  }

  /** Before mode 101, SerialEM stated 4-bit frames as bytes, in rows of half their width. */
  private static boolean hasPackedBytes(MrcHeader header) {
    return header.mode() == 0 && (imodFlags(header) & IMOD_PACKED_BYTES) != 0;
  }

  private static boolean isComplex(MrcHeader header) {
    return header.mode() == 3 || header.mode() == 4;
  }

  /** IMOD's flags; 0 in other programs' files. */
  static int imodFlags(MrcHeader header) {
    return isFromImod(header) ? header.bytes().getInt(156) : 0;
  }

  static boolean isFromImod(MrcHeader header) {
    return header.bytes().getInt(152) == IMOD_STAMP;
  }

  /**
   * MRC2014 made bytes signed. Before that many were not: IMOD has a flag, and in other files only
   * the stated range can tell.
   */
  private static boolean hasSignedBytes(MrcHeader header) {
    if (header.isDeltaVision()) {
      return false;
    }
    if (isFromImod(header)) {
      return (imodFlags(header) & 1) != 0;
    }
    return !(header.real(76) >= 0 && header.real(80) > Byte.MAX_VALUE);
  }

  /** Whether nothing in the header tells if its bytes are signed. */
  static boolean isSignGuessed(MrcHeader header) {
    boolean hasVersion = header.bytes().getInt(108) / 10 >= 2014;
    boolean hasRange = header.real(76) < header.real(80);
    return header.mode() == 0 && !isFromImod(header) && !hasVersion && !hasRange;
  }
}
