package org.ziggurat.format.bioformats;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/**
 * The shape, type and block layout in which Bio-Formats returns one resolution of one series.
 *
 * @param samples how many channels one plane holds
 * @param block what the reader can fetch without decoding more; its c is {@code samples}
 * @param tiled whether the image is made of tiles, between which there may be nothing
 * @param decoderBytes the heap that the reader works in to answer one request
 */
record SeriesLayout(
    int series,
    int resolution,
    Coords shape,
    VoxelType type,
    int samples,
    boolean interleaved,
    boolean littleEndian,
    Coords block,
    boolean tiled,
    long decoderBytes) {

  /** Neighbouring blocks are fetched together up to this size. */
  private static final long REQUEST_BYTES = 8 << 20;

  /** Larger planes are requested in bands, even if the reader decodes the whole plane for each. */
  private static final long WHOLE_PLANE_BYTES = 64 << 20;

  /** Formats that store plain rows, so that a band costs only itself. */
  private static final Set<String> PLAIN_ROWS =
      Set.of(
          "Analyze",
          "BioRad",
          "Deltavision",
          "Fake",
          "Fits",
          "Gatan",
          "LIF",
          "LOF",
          "MRC",
          "Nifti");

  /** By the value of Bio-Formats' constant for each. The last is one bit, which comes as a byte. */
  private static final List<VoxelType> TYPES =
      List.of(
          VoxelType.INT8,
          VoxelType.UINT8,
          VoxelType.INT16,
          VoxelType.UINT16,
          VoxelType.INT32,
          VoxelType.UINT32,
          VoxelType.FLOAT32,
          VoxelType.FLOAT64,
          VoxelType.UINT8);

  private static final int MOST_CHANNELS = 1 << 16;
  private static final double MOST_BYTES = 0x1p50;

  /**
   * Asks a reader, which is left on this series and resolution.
   *
   * @param kind the reader's class name, without its package and "Reader"
   */
  static SeriesLayout of(Api.Reader reader, String kind, Path file, int series, int resolution) {
    reader.setSeries(series);
    reader.setResolution(resolution);
    int samples = reader.getRGBChannelCount();
    Coords shape =
        new Coords(
            reader.getSizeT(),
            (long) reader.getEffectiveSizeC() * samples,
            reader.getSizeZ(),
            reader.getSizeY(),
            reader.getSizeX());
    VoxelType type = TYPES.get(reader.getPixelType());
    double bytes =
        (double) shape.t() * shape.c() * shape.z() * shape.y() * shape.x() * type.bytes();
    if (samples < 1
        || !Coords.ONES.fitsIn(shape)
        || shape.c() > MOST_CHANNELS
        || bytes > MOST_BYTES) {
      throw ZigguratException.damaged(file, "series " + series + " claims the shape " + shape);
    }

    long pixelBytes = (long) samples * type.bytes();
    long planeBytes = shape.y() * shape.x() * pixelBytes;
    long width = Math.clamp(reader.getOptimalTileWidth(), 1, shape.x());
    long height = Math.clamp(reader.getOptimalTileHeight(), 1, shape.y());
    boolean tiled = width < shape.x();
    long mebibyteOfRows = Math.clamp((1 << 20) / (shape.x() * pixelBytes), 1, shape.y());
    // A mebibyte of rows is Bio-Formats' default answer. Such a reader may decode a whole plane for
    // each request.
    boolean wholePlanes = !tiled && !PLAIN_ROWS.contains(kind) && height == mebibyteOfRows;
    if (wholePlanes) {
      height = Math.clamp(WHOLE_PLANE_BYTES / (shape.x() * pixelBytes), 1, shape.y());
    } else if (PLAIN_ROWS.contains(kind)) {
      height = mebibyteOfRows;
    }
    height = Math.min(height, Math.max(1, (1L << 30) / (width * pixelBytes)));
    if (width * pixelBytes > 1L << 30) {
      throw ZigguratException.unsupported(file, "rows of more than 1 GiB");
    }

    // The stored bytes and the decoded ones. ND2 decodes every channel to give one.
    long decoded = wholePlanes ? planeBytes : Math.max(width * height * pixelBytes, REQUEST_BYTES);
    long decoderBytes =
        2 * Math.min(decoded * (kind.equals("ND2") ? shape.c() / samples : 1), 1L << 31);
    return new SeriesLayout(
        series,
        resolution,
        shape,
        type,
        samples,
        reader.isInterleaved(),
        reader.isLittleEndian(),
        new Coords(1, samples, 1, height, width),
        tiled || reader.getResolutionCount() > 1,
        decoderBytes);
  }

  long bytes() {
    return shape.volume() * type.bytes();
  }

  /** The most that is asked for at once: whole blocks of one plane. */
  Coords request() {
    Coords grid = shape.ceilDiv(block);
    long blocks = Math.max(1, REQUEST_BYTES / (block.volume() * type.bytes()));
    long across =
        Math.min(grid.x(), Math.max((long) Math.sqrt((double) blocks), blocks / grid.y()));
    return block.times(Coords.zyx(1, Math.min(grid.y(), blocks / across), across));
  }
}
