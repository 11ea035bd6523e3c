package org.ziggurat.format.vsi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.PictureCodec;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;

/**
 * The headers and the table of tiles of an ETS file. A tile's coordinates are its column, its row,
 * its index along each further dimension and, in a pyramid, its level.
 */
final class EtsFile {
  static final String SIGNATURE = "SIS\0";

  private static final int HEADER_BYTES = 228;
  private static final int MOST_COORDINATES = 16;
  private static final int SIZES = 184;
  private static final int PALETTE = 2;
  private static final int HUE_SATURATION_VALUE = 5;
  private static final int BLUE_FIRST = 1;

  final StoragePath path;
  final VoxelType type;

  /** With a pixel's samples along c. */
  final Coords tile;

  final PieceEncoding encoding;
  final SampleLayout samples;

  /** The bits of a pixel where no tile is stored: of its grey, or of its red, green and blue. */
  final List<Long> background;

  /** The width, the height and the size of each further dimension; empty in early releases. */
  final List<Long> sizes = new ArrayList<>();

  final int tiles;

  private final int coordinates;
  private final boolean hasLevels;
  private final int entryBytes;
  private final ByteBuffer table;

  EtsFile(BinaryInput file, VsiStack stack) {
    path = file.path();
    ByteBuffer container = file.metadata(0, 48, "header");
    ByteBuffer header = file.metadata(container.getLong(16), HEADER_BYTES, "header");
    coordinates = container.getInt(12);
    hasLevels = header.getInt(152) != 0;
    if (!ISO_8859_1.decode(container.slice(0, 4)).toString().equals(SIGNATURE)
        || !ISO_8859_1.decode(header.slice(0, 4)).toString().equals("ETS\0")
        || coordinates > MOST_COORDINATES
        || coordinates < (hasLevels ? 3 : 2)) {
      throw file.damaged("it does not start as an ETS file does");
    }
    type = type(header.getInt(8), stack);
    tile = new Coords(1, header.getInt(12), 1, header.getInt(32), header.getInt(28));
    Limits.checkShape(path, tile);
    int colourSpace = header.getInt(16);
    if ((tile.c() != 1 && tile.c() != 3)
        || colourSpace == PALETTE
        || colourSpace == HUE_SATURATION_VALUE) {
      throw stack.variant("whose tiles are neither grey nor RGB");
    }
    if (header.getInt(36) > 1) {
      throw stack.variant("whose tiles are several planes deep");
    }
    encoding = encoding(header.getInt(20), stack);
    List<Integer> order =
        tile.c() == 1
            ? List.of(0)
            : header.getInt(148) == BLUE_FIRST ? List.of(2, 1, 0) : List.of(0, 1, 2);
    samples =
        encoding.isRaw()
            ? SampleLayout.interleaved(
                order, order.size(), tile.y(), tile.x() * tile.c() * type.bytes(), type.bytes())
            : SampleLayout.planar(tile.c(), tile.y(), tile.x(), type.bytes());
    background =
        order.stream()
            .map(sample -> BinaryInput.number(header, 108 + sample * type.bytes(), type.bytes()))
            .toList();
    for (int k = 0; k < Math.min(header.getInt(SIZES), (HEADER_BYTES - SIZES) / 4 - 1); k++) {
      sizes.add((long) header.getInt(SIZES + 4 + 4 * k));
    }
    Limits.checkPieces(path, Integer.toUnsignedLong(container.getInt(40)));
    tiles = container.getInt(40);
    entryBytes = 20 + 4 * coordinates;
    table = file.metadata(container.getLong(32), (long) tiles * entryBytes, "table of tiles");
    for (int i = 0; i < tiles; i++) {
      if (!file.holds(position(i), length(i))
          || length(i) < (encoding.isRaw() ? samples.bytes() : 1)) {
        throw file.damaged("tile " + i + " is too short, or lies past the end of the file");
      }
    }
  }

  private static VoxelType type(int code, VsiStack stack) {
    return switch (code) {
      case 1 -> VoxelType.INT8;
      case 2 -> VoxelType.UINT8;
      case 3 -> VoxelType.INT16;
      case 4 -> VoxelType.UINT16;
      case 5 -> VoxelType.INT32;
      case 6 -> VoxelType.UINT32;
      case 9 -> VoxelType.FLOAT32;
      case 10 -> VoxelType.FLOAT64;
      default -> throw stack.variant("with samples of type " + code);
    };
  }

  private PieceEncoding encoding(int code, VsiStack stack) {
    boolean isUsualType = type == VoxelType.UINT8 || type == VoxelType.UINT16;
    if (code == 0) {
      return PieceEncoding.RAW;
    }
    if (code == 2 && type == VoxelType.UINT8) {
      return PictureCodec.JPEG;
    }
    if (code == 3 && isUsualType && Jpeg2000Decoder.isAvailable()) {
      return PictureCodec.JPEG_2000;
    }
    if (code == 5 && isUsualType) {
      return PictureCodec.LOSSLESS_JPEG;
    }
    String codec =
        switch (code) {
          case 2, 5 -> "JPEG";
          case 3 -> "JPEG 2000";
          case 8 -> "PNG";
          case 9 -> "BMP";
          default -> "codec " + code;
        };
    throw stack.variant("with tiles of " + type + " in " + codec);
  }

  /** How many of a tile's coordinates are along dimensions beyond x and y. */
  int dimensions() {
    return coordinates - (hasLevels ? 3 : 2);
  }

  private int coordinate(int entry, int number) {
    return table.getInt(entry * entryBytes + 4 + 4 * number);
  }

  /** A tile's row and column, which may be negative. */
  Coords cell(int entry) {
    return new Coords(0, 0, 0, coordinate(entry, 1), coordinate(entry, 0));
  }

  int index(int entry, int dimension) {
    return coordinate(entry, 2 + dimension);
  }

  int level(int entry) {
    return hasLevels ? coordinate(entry, coordinates - 1) : 0;
  }

  long position(int entry) {
    return table.getLong((entry + 1) * entryBytes - 16);
  }

  long length(int entry) {
    return Integer.toUnsignedLong(table.getInt((entry + 1) * entryBytes - 8));
  }
}
