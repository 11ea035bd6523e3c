package org.ziggurat.kernel.measure;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;

/** Finds the objects in one chunk of a mask, in a single pass that turns each row into runs. */
public final class MaskScanner {
  private final ImageInfo mask;
  private final Coords corner;
  private final int depth;
  private final int height;
  private final int width;
  private final int voxelBytes;
  private final byte[] row;
  private final LongIndex labels = new LongIndex();
  private final RunList runs = new RunList();
  private final LongIndex pairs = new LongIndex();
  private final RunList.Contacts contacts = this::addContact;
  private long[] extents = new long[64 * ObjectExtent.WORDS];
  private long[] sharedFaces = new long[64];

  /** The first run of each row, and one past the last. */
  private final int[] rowStarts;

  /**
   * Scans a chunk, which has zeros past the mask's edge.
   *
   * @throws ZigguratException if a label is negative
   */
  public MaskScanner(ImageInfo mask, Block chunk) {
    this.mask = mask;
    corner = chunk.box().min();
    Coords shape = chunk.box().shape();
    depth = (int) shape.z();
    height = (int) shape.y();
    width = (int) shape.x();
    voxelBytes = mask.type().bytes();
    int rowBytes = width * voxelBytes;
    row = new byte[rowBytes + Long.BYTES]; // The last label is read as a long too.
    rowStarts = new int[depth * height + 1];
    for (int index = 0; index < depth * height; index++) {
      MemorySegment.copy(chunk.voxels(), JAVA_BYTE, (long) index * rowBytes, row, 0, rowBytes);
      scanRow(index);
      rowStarts[index + 1] = runs.size();
      if (index % height > 0) {
        runs.touch(rowStarts[index - 1], rowStarts[index], runs.size(), width, contacts);
      }
    }
    for (int z = 1; z < depth; z++) {
      int first = z * height;
      runs.touch(
          rowStarts[first - height],
          rowStarts[first],
          rowStarts[first + height],
          height * width,
          contacts);
    }
  }

  private void scanRow(int index) {
    int shift = Integer.numberOfTrailingZeros(voxelBytes);
    long bits = -1L >>> (64 - 8 * voxelBytes);
    long z = corner.z() + index / height;
    long y = corner.y() + index % height;
    int previous = -1;
    for (int x = 0; x < width; ) {
      int at = x << shift;
      // Comparing the row with itself, one voxel on, finds the run's end with vector instructions.
      int most = Math.min(width - x, IntensityScanner.BATCH);
      int last = at + ((most - 1) << shift);
      int same = Arrays.mismatch(row, at, last, row, at + voxelBytes, last + voxelBytes);
      int length = same < 0 ? most : (same >> shift) + 1;
      long label = ByteArrays.getLong(row, at) & bits;
      int object = label == 0 ? -1 : objectOf(label);
      if (object >= 0) {
        runs.add(index * width + x, length, object);
        ObjectExtent.addRun(extents, object * ObjectExtent.WORDS, z, y, corner.x() + x, length);
        if (previous >= 0 && previous != object) {
          addContact(previous, object, 1);
        }
      }
      previous = object;
      x += length;
    }
  }

  private int objectOf(long label) {
    int known = labels.size();
    int object = labels.numberOf(label);
    if (object == known) {
      admit(label, object);
    }
    return object;
  }

  private void admit(long label, int object) {
    int unused = 64 - 8 * voxelBytes;
    if (!mask.type().isUnsigned() && label << unused < 0) {
      throw new ZigguratException(
          "The mask "
              + mask.name()
              + " holds the negative label "
              + (label << unused >> unused)
              + ", but objects are numbered from 1, with 0 for the background; renumber them.");
    }
    if (object * ObjectExtent.WORDS == extents.length) {
      extents = Arrays.copyOf(extents, 2 * extents.length);
    }
  }

  private void addContact(int object, int other, long faces) {
    int pair = pairs.numberOf((long) Math.min(object, other) << 32 | Math.max(object, other));
    if (pair == sharedFaces.length) {
      sharedFaces = Arrays.copyOf(sharedFaces, 2 * pair);
    }
    sharedFaces[pair] += faces;
  }

  public ChunkShapes shapes() {
    int count = labels.size();
    int contactsAt = 1 + count + count * ObjectExtent.WORDS;
    long[] words = new long[contactsAt + 2 * pairs.size()];
    words[0] = count;
    System.arraycopy(labels.keys(), 0, words, 1, count);
    System.arraycopy(extents, 0, words, 1 + count, count * ObjectExtent.WORDS);
    for (int pair = 0; pair < pairs.size(); pair++) {
      words[contactsAt + 2 * pair] = pairs.key(pair);
      words[contactsAt + 2 * pair + 1] = sharedFaces[pair];
    }
    return new ChunkShapes(words);
  }

  public ObjectRuns runs() {
    return ObjectRuns.of(labels.keys(), runs);
  }

  /**
   * The objects on one of the chunk's six faces, for {@link RunList#touchAcross}.
   *
   * @param axis 0, 1 or 2 for z, y or x
   */
  public long[] face(int axis, boolean isFar) {
    RunList face = new RunList();
    int rows = axis == 0 ? height : axis == 1 ? depth : depth * height;
    for (int line = 0; line < rows; line++) {
      int index =
          switch (axis) {
            case 0 -> (isFar ? depth - 1 : 0) * height + line;
            case 1 -> line * height + (isFar ? height - 1 : 0);
            default -> line;
          };
      if (axis < 2) {
        addRow(face, index, line);
      } else if (rowStarts[index] < rowStarts[index + 1]) {
        addEnd(face, index, isFar);
      }
    }
    return face.encode(labels);
  }

  private void addRow(RunList face, int index, int line) {
    for (int i = rowStarts[index]; i < rowStarts[index + 1]; i++) {
      long run = runs.run(i);
      face.add(
          RunList.startOf(run) + (line - index) * width, RunList.lengthOf(run), runs.object(i));
    }
  }

  private void addEnd(RunList face, int index, boolean isFar) {
    int i = isFar ? rowStarts[index + 1] - 1 : rowStarts[index];
    int x = RunList.startOf(runs.run(i)) - index * width;
    if (isFar ? x + RunList.lengthOf(runs.run(i)) == width : x == 0) {
      face.add(index, 1, runs.object(i));
    }
  }
}
