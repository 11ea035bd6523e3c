package org.ziggurat.format.tiff;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.BinaryInput;

/** Looks up a page's strips or tiles, a batch at a time. */
final class BlockTable {
  private static final int BATCH = 256;

  private final BinaryInput input;
  private final PageEncoding encoding;
  private final TagValues offsets;
  private final @Nullable TagValues byteCounts;
  private ByteBuffer offsetBatch = ByteBuffer.allocate(0);
  private ByteBuffer countBatch = offsetBatch;
  private long first = -BATCH;

  BlockTable(
      BinaryInput input, PageEncoding encoding, TagValues offsets, @Nullable TagValues byteCounts) {
    this.input = input;
    this.encoding = encoding;
    this.offsets = offsets;
    this.byteCounts = byteCounts;
  }

  /** Where a block starts; 0 if it was never written. */
  long offset(long block) {
    int index = load(block);
    long offset = BinaryInput.number(offsetBatch, index * offsets.width(), offsets.width());
    return encoding.tiled && statedLength(block) == 0 ? 0 : offset;
  }

  /** The byte count in the file's list; -1 if there is no list. */
  long statedLength(long block) {
    int index = load(block);
    return byteCounts == null
        ? -1
        : BinaryInput.number(countBatch, index * byteCounts.width(), byteCounts.width());
  }

  /** How many bytes of a block are read: of uncompressed ones, only the rows in the image. */
  long length(long block) {
    return encoding.codec == TiffCompression.NONE
        ? encoding.bytesOf(rows(block))
        : statedLength(block);
  }

  int rows(long block) {
    return encoding.rowsIn(block / encoding.blocksAcross() % encoding.blocksDown());
  }

  private int load(long block) {
    if (block < first || block >= first + BATCH) {
      ByteBuffer newOffsets = batch(offsets, block);
      if (byteCounts != null) {
        countBatch = batch(byteCounts, block);
      }
      offsetBatch = newOffsets;
      first = block;
    }
    return (int) (block - first);
  }

  private ByteBuffer batch(TagValues field, long from) {
    return input.bytes(
        field.positionOf(from), (int) Math.min(BATCH, field.count() - from) * field.width());
  }
}
