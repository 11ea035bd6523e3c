package org.ziggurat.format.n5.write;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.ziggurat.codec.encode.ByteSwap;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.format.Chunks;
import org.ziggurat.format.n5.plugin.N5Dataset;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.storage.Store;

/**
 * Ziggurat's own {@link BlockWriter}. A block is cut at the dataset's edge, and is all big-endian:
 *
 * <pre>
 * uint16 mode, 0   uint16 rank   uint32 size for each axis, x first   the voxels, compressed
 * </pre>
 */
final class BlockEncoder implements BlockWriter {
  /** Room for the header in front of voxels that are aligned. */
  private static final int HEADER_ROOM = 64;

  private final Store store;
  private final Encoder encoder;
  private final MemorySegment buffer;

  BlockEncoder(Store store, Compression compression, Pyramid pyramid, Arena arena) {
    this.store = store;
    long chunkBytes = Chunks.bytes(pyramid);
    encoder = new Encoder(compression, pyramid.info().type(), chunkBytes, arena);
    buffer = arena.allocate(bufferBytes(compression, chunkBytes), 64);
  }

  static long memoryBytes(Compression compression, Pyramid pyramid) {
    return bufferBytes(compression, Chunks.bytes(pyramid))
        + Encoder.memoryBytes(compression, Chunks.bytes(pyramid));
  }

  private static long bufferBytes(Compression compression, long chunkBytes) {
    return HEADER_ROOM + Encoder.largestOutput(compression, chunkBytes);
  }

  @Override
  public long write(String path, N5Dataset dataset, Block chunk) {
    MemorySegment body = buffer.asSlice(HEADER_ROOM);
    Block cut =
        new Block(chunk.box().intersect(Box.of(dataset.level().shape())), chunk.type(), body);
    MemorySegment littleEndian = chunk.voxels();
    if (cut.voxels().byteSize() < littleEndian.byteSize()) {
      cut.copyFrom(chunk);
      littleEndian = cut.voxels();
    }
    ByteSwap.swap(littleEndian, cut.voxels(), chunk.type().bytes());
    MemorySegment encoded = encoder.encode(cut);
    if (encoded.address() != body.address()) {
      body.copyFrom(encoded);
    }
    int headerBytes = 4 + 4 * dataset.axes().size();
    MemorySegment block =
        buffer.asSlice(HEADER_ROOM - headerBytes, headerBytes + encoded.byteSize());
    ByteBuffer header =
        block.asByteBuffer().putShort((short) 0).putShort((short) dataset.axes().size());
    for (Axis axis : dataset.axes()) {
      header.putInt((int) cut.box().shape().get(axis));
    }
    store.put(dataset.key(path, chunk.box().min()), block);
    return block.byteSize();
  }

  @Override
  public void close() {
    encoder.close();
  }
}
