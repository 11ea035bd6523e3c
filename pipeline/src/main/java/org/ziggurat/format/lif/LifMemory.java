package org.ziggurat.format.lif;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.storage.StoragePath;

/** The block of memory that an image's strides run through, and the files that hold its parts. */
final class LifMemory {
  private final Object file;
  private final NavigableMap<Long, Extent> extents = new TreeMap<>();
  private long missingVoxels;
  private long parts;

  /**
   * A run of the block that one file holds.
   *
   * @param offset in the block
   * @param position in the file
   */
  record Extent(long offset, long size, StoragePath file, long position, PieceEncoding encoding) {
    static Extent raw(long offset, StoragePath file, PieceEncoding.Range range) {
      return new Extent(offset, range.length(), file, range.position(), PieceEncoding.RAW);
    }
  }

  LifMemory(Object file, List<Extent> found) {
    this.file = file;
    for (Extent extent : found) {
      if (extents.put(extent.offset, extent) != null) {
        throw ZigguratException.damaged(file, "two of its files claim the same plane");
      }
    }
  }

  /** The voxels that {@link #addPieces} has found no bytes for. */
  long missingVoxels() {
    return missingVoxels;
  }

  /**
   * Adds the pieces of a box of samples, which is halved until each part lies in one file.
   *
   * @param start where the samples start in the block
   * @param place where they lie in the image
   */
  void addPieces(SampleLayout samples, long start, Box place, List<Piece> pieces) {
    Limits.checkPieces(file, ++parts);
    long end = start + samples.bytes();
    Map.Entry<Long, Extent> last = extents.lowerEntry(end);
    Extent extent = last == null ? null : last.getValue();
    if (extent != null && extent.offset <= start && end <= extent.offset + extent.size) {
      pieces.add(pieceOf(extent, samples, start, place));
    } else if (extent == null || extent.offset + extent.size <= start || place.volume() == 1) {
      missingVoxels += place.volume();
    } else {
      Box whole = Box.of(place.shape());
      Axis axis = samples.slowest(whole);
      long size = whole.max().get(axis);
      for (Box half : List.of(whole.with(axis, 0, size / 2), whole.with(axis, size / 2, size))) {
        addPieces(
            samples.of(half), start + samples.start(half), half.translate(place.min()), pieces);
      }
    }
  }

  private Piece pieceOf(Extent extent, SampleLayout samples, long start, Box place) {
    if (extent.encoding.isRaw()) {
      long position = extent.position + start - extent.offset;
      return new Piece(place, samples, extent.file, position, samples.bytes(), extent.encoding);
    }
    Coords size = place.shape();
    long rows = size.t() * size.z() * size.y();
    boolean isPlane =
        rows == Math.max(size.t(), Math.max(size.z(), size.y()))
            && (size.c() == 1 || size.c() == 3);
    // Up to three bytes pad each row.
    if (!isPlane || start != extent.offset || extent.size - samples.bytes() > 3) {
      throw new ZigguratException(
          "%s keeps several planes in %s; open that file itself, or save the project as LIF."
              .formatted(file, extent.file.name()));
    }
    SampleLayout plane = SampleLayout.planar(size.c(), rows, size.x(), samples.sampleBytes());
    long row = plane.steps().y();
    SampleLayout decoded =
        new SampleLayout(
            plane.channels(),
            new Coords(row, 0, row, row, plane.sampleBytes()),
            plane.sampleBytes(),
            plane.bytes());
    return new Piece(place, decoded, extent.file, 0, plane.bytes(), extent.encoding);
  }
}
