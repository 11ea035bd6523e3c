package org.ziggurat.format.tiff.write;

import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.TileCopy;
import org.ziggurat.settings.Compression;
import org.ziggurat.util.BuildVersion;

/** One little-endian image file directory, followed by the values that do not fit in it. */
public final class Directory {
  static final int SUBFILE_TYPE = 254;
  static final int DESCRIPTION = 270;
  static final int TILE_WIDTH = 322;
  static final int TILE_HEIGHT = 323;
  static final int TILE_OFFSETS = 324;
  static final int TILE_BYTE_COUNTS = 325;
  static final int SUB_IFDS = 330;
  static final int JPEG_TABLES = 347;
  static final int ICC_PROFILE = 34_675;

  // Aperio's two numbers for JPEG 2000, which more programs know than any other.
  private static final int JPEG_2000_YCBCR = 33_003;
  private static final int JPEG_2000_RGB = 33_005;

  /** The types of a field, with their numbers and the size of one part of a value. */
  enum Type {
    ASCII(2, 1),
    SHORT(3, 2),
    LONG(4, 4),
    RATIONAL(5, 4),
    UNDEFINED(7, 1),
    LONG8(16, 8),
    IFD8(18, 8);

    private final int number;
    private final int bytes;

    Type(int number, int bytes) {
      this.number = number;
      this.bytes = bytes;
    }
  }

  private record Field(Type type, long count, Bytes value) {}

  private final boolean big;
  private final SortedMap<Integer, Field> fields = new TreeMap<>();

  private Directory(boolean big) {
    this.big = big;
  }

  /** The fields that say what a level's planes hold, and how {@link PlaneEncoder} stores it. */
  public static Directory of(boolean big, Level level, VoxelType type, Compression compression) {
    int samples = (int) level.chunk().c();
    Directory directory = new Directory(big);
    directory.put(256, Type.LONG, level.shape().x()); // ImageWidth
    directory.put(257, Type.LONG, level.shape().y()); // ImageLength
    directory.put(258, Type.SHORT, repeated(8L * type.bytes(), samples)); // BitsPerSample
    directory.put(259, Type.SHORT, scheme(compression.codec())); // Compression
    directory.put(262, Type.SHORT, samples > 1 ? 2 : 1); // PhotometricInterpretation
    directory.put(277, Type.SHORT, samples); // SamplesPerPixel
    directory.put(284, Type.SHORT, 1); // PlanarConfiguration
    directory.text(305, "Ziggurat " + BuildVersion.CURRENT); // Software
    if (PlaneEncoder.predicts(type, compression)) {
      directory.put(317, Type.SHORT, 2); // Predictor
    }
    if (samples == 4) {
      directory.put(338, Type.SHORT, 2); // ExtraSamples: alpha, not multiplied in
    }
    directory.put(
        339,
        Type.SHORT,
        repeated(type.isFloat() ? 3 : type.isUnsigned() ? 1 : 2, samples)); // SampleFormat
    if (samples > 1 && compression.codec() == Compression.Codec.JPEG) {
      directory.stateYcbcr(true, Coords.zyx(1, 2, 2));
    }
    return directory;
  }

  /** The same for a BigTIFF's level whose tiles are the source's own. */
  static Directory ofCopy(Level level, VoxelType type, TileCopy copy) {
    Directory directory = of(true, level, type, Compression.NONE);
    int scheme =
        switch (copy.codec()) {
          case JPEG -> scheme(Compression.Codec.JPEG);
          case JPEG_2000 -> copy.ycbcr() ? JPEG_2000_YCBCR : JPEG_2000_RGB;
        };
    directory.put(259, Type.SHORT, scheme); // Compression
    // Decoders turn subsampled JPEG 2000 into RGB by themselves, and Aperio's files call it so.
    boolean isJpeg = copy.codec() == CodedTiles.Codec.JPEG;
    if (copy.ycbcr() && (isJpeg || copy.chromaStep().equals(Coords.ONES))) {
      directory.stateYcbcr(isJpeg, copy.chromaStep());
    }
    return directory;
  }

  private void stateYcbcr(boolean isJpeg, Coords chromaStep) {
    put(262, Type.SHORT, 6); // PhotometricInterpretation
    // Bio-Formats converts JPEG's colours twice if this is 1, 1. Readers find that in the tiles.
    if (!isJpeg || chromaStep.x() > 1) {
      put(530, Type.SHORT, chromaStep.x(), chromaStep.y()); // YCbCrSubSampling
    }
    put(532, Type.RATIONAL, 0, 1, 255, 1, 128, 1, 255, 1, 128, 1, 255, 1); // ReferenceBlackWhite
  }

  /** The start of a file whose first directory is at an offset. */
  public static byte[] header(boolean big, long first) {
    Bytes header = new Bytes().put("II");
    return (big ? header.put(2, 43, 8, 0).put(8, first) : header.put(2, 42).put(4, first))
        .toArray();
  }

  private static int scheme(Compression.Codec codec) {
    return switch (codec) {
      case NONE -> 1;
      case LZW -> 5;
      case JPEG -> 7;
      case GZIP -> 8;
      case ZSTD -> 50_000;
      case BLOSC_LZ4, BLOSC_ZSTD, BZIP2 ->
          throw new IllegalArgumentException("TIFF has no " + codec);
    };
  }

  private static long[] repeated(long value, int count) {
    return LongStream.generate(() -> value).limit(count).toArray();
  }

  /** Sets StripOffsets, RowsPerStrip and StripByteCounts. */
  public void strips(long rows, long[] offsets, long[] lengths) {
    put(273, big ? Type.LONG8 : Type.LONG, offsets);
    put(278, Type.LONG, rows);
    put(279, big ? Type.LONG8 : Type.LONG, lengths);
  }

  /** Gives the pixel's size, in micrometres, and a channel's display range in ImageJ's way. */
  public void describeForImageJ(ImageInfo info, int channel) {
    Calibration voxel = info.calibration();
    StringBuilder lines = new StringBuilder();
    if (voxel.x().physical() && voxel.y().physical()) {
      resolution(1 / voxel.x().step(), 1 / voxel.y().step(), 1);
      lines
          .append("unit=um\n")
          .append(voxel.z().physical() ? "spacing=" + voxel.z().step() + "\n" : "");
    }
    // ImageJ shifts signed integers as it reads them, and has one range for all of RGB.
    if (info.kind() == ImageInfo.Kind.INTENSITY
        && (info.type().isUnsigned() || info.type().isFloat())) {
      info.channels()
          .get(channel)
          .display()
          .range()
          .ifPresent(range -> lines.append("min=" + range.start() + "\nmax=" + range.end() + "\n"));
    }
    if (!lines.isEmpty()) {
      text(DESCRIPTION, "ImageJ=1.54\n" + lines);
    }
  }

  /** Makes 8-bit values indices into colours, by PhotometricInterpretation and ColorMap. */
  public void indexInto(List<Integer> colours) {
    long[] table = new long[3 * 256];
    for (int at = 0; at < table.length; at++) {
      int rgb = at % 256 < colours.size() ? colours.get(at % 256) : 0;
      table[at] = ((rgb >> (16 - 8 * (at / 256))) & 0xFF) * 0x101L;
    }
    put(262, Type.SHORT, 3);
    put(320, Type.SHORT, table);
  }

  /** Includes an ICC profile. */
  public void embed(byte[] profile) {
    fields.put(ICC_PROFILE, new Field(Type.UNDEFINED, profile.length, new Bytes().put(profile)));
  }

  /** Gives the pixel's size in TIFF's own way, per centimetre. */
  void calibrate(Calibration voxel) {
    if (voxel.x().physical() && voxel.y().physical()) {
      resolution(1e4 / voxel.x().step(), 1e4 / voxel.y().step(), 3);
    }
  }

  /** Sets XResolution, YResolution and ResolutionUnit. */
  private void resolution(double x, double y, int unit) {
    put(282, Type.RATIONAL, fraction(x));
    put(283, Type.RATIONAL, fraction(y));
    put(296, Type.SHORT, unit);
  }

  /** The larger of the two parts is about 10^9, which some readers take for a signed integer. */
  private static long[] fraction(double value) {
    long large = 1_000_000_000;
    long small = Math.max(1, Math.round(large * Math.min(value, 1 / value)));
    return value > 1 ? new long[] {large, small} : new long[] {small, large};
  }

  void put(int tag, Type type, long... values) {
    fields.put(
        tag,
        new Field(
            type,
            type == Type.RATIONAL ? values.length / 2 : values.length,
            new Bytes().put(type.bytes, values)));
  }

  /** Sets a BigTIFF field to what its entry holds: its one long value, or where its values are. */
  void refer(int tag, Type type, long count, long valueOrOffset) {
    fields.put(tag, new Field(type, count, new Bytes().put(8, valueOrOffset)));
  }

  private void text(int tag, String text) {
    Bytes value = new Bytes().put(text + "\0");
    fields.put(tag, new Field(Type.ASCII, value.size(), value));
  }

  /** The bytes for a given place, which are a multiple of 8 and as many for any other. */
  public byte[] at(long offset, long next) {
    int word = big ? 8 : 4;
    Bytes table = new Bytes().put(big ? 8 : 2, fields.size());
    long values = offset + table.size() + fields.size() * (4L + 2L * word) + word;
    Bytes rest = new Bytes();
    fields.forEach(
        (tag, field) -> {
          table.put(2, tag, field.type.number).put(word, field.count);
          if (field.value.size() <= word) {
            table.put(Arrays.copyOf(field.value.toArray(), word));
          } else {
            table.put(word, values + rest.size());
            rest.put(field.value.toArray()).padTo(2);
          }
        });
    return table.put(word, next).put(rest.toArray()).padTo(8).toArray();
  }
}
