package org.ziggurat.format.tiff.write;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.TileCopy;

/** The JPEGTables of the pages whose tiles are copied. Each distinct set is written once. */
final class SharedTables {
  /** The start of a stream, then Adobe's marker, whose last byte is 1 for YCbCr and 0 for RGB. */
  private static final byte[] MARKED_START =
      HexFormat.of().parseHex("ffd8" + "ffee000e41646f626500640000000000");

  private static final byte[] NO_TABLES = HexFormat.of().parseHex("ffd8ffd9");

  private record Place(long offset, int bytes) {}

  private final Map<ByteBuffer, Place> written = new HashMap<>();
  private final IdentityHashMap<Pyramid, List<@Nullable Place>> pages = new IdentityHashMap<>();

  /** Writes the tables of a pyramid's pages. */
  void write(Pyramid pyramid, CodedTiles tiles, Tail tail) {
    if (tiles.codec() != CodedTiles.Codec.JPEG) {
      return;
    }
    TileCopy copy = pyramid.copy().orElseThrow();
    boolean isAmbiguous = copy.tile().c() == 3 && copy.chromaStep().equals(Coords.ONES);
    Box planes = pyramid.info().bounds().cells(tiles.shape()).with(Axis.Y, 0, 1).with(Axis.X, 0, 1);
    List<@Nullable Place> places = new ArrayList<>();
    try (CodedTiles.Reader reader = tiles.readers().apply(new ReadMeter())) {
      for (Coords plane : planes.positions()) {
        byte[] tables = reader.sharedTables(plane);
        tables = isAmbiguous ? marked(tables, copy.ycbcr()) : tables;
        places.add(tables.length <= Long.BYTES ? null : place(tables, tail));
      }
    }
    pages.put(pyramid, places);
  }

  /** Bio-Formats takes the colour space from the stream alone, and guesses if that does not say. */
  private static byte[] marked(byte[] tables, boolean ycbcr) {
    byte[] start = MARKED_START.clone();
    start[start.length - 1] = (byte) (ycbcr ? 1 : 0);
    byte[] stream = tables.length < NO_TABLES.length ? NO_TABLES : tables;
    if (Arrays.mismatch(stream, start) == start.length) {
      return stream;
    }
    return ByteBuffer.allocate(start.length + stream.length - 2)
        .put(start)
        .put(stream, 2, stream.length - 2)
        .array();
  }

  private Place place(byte[] tables, Tail tail) {
    Place place =
        written.computeIfAbsent(
            ByteBuffer.wrap(tables), _ -> new Place(tail.put(tables), tables.length));
    tail.align();
    return place;
  }

  /** Points a page's directory to its tables, if it has any. */
  void addTo(Directory directory, Pyramid pyramid, long page) {
    List<@Nullable Place> places = pages.get(pyramid);
    Place place = places == null ? null : places.get((int) page);
    if (place != null) {
      directory.refer(Directory.JPEG_TABLES, Directory.Type.UNDEFINED, place.bytes, place.offset);
    }
  }
}
