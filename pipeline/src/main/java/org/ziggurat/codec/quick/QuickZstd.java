package org.ziggurat.codec.quick;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import com.github.luben.zstd.SequenceProducer;
import com.github.luben.zstd.ZstdCompressCtx;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.ziggurat.util.simd.CompileEarly;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * Gives zstd a plane's {@link Repeats} in place of its own search, and leaves it the entropy
 * coding, which is slower in Java even with sampled counts and fixed tables. The library asks for
 * them through a callback, its {@code ZSTD_sequenceProducer_F}.
 */
final class QuickZstd implements QuickCoder {
  /**
   * The arguments: state, sequences and their capacity, source and its size, dictionary and its
   * size, level, window.
   */
  private static final FunctionDescriptor PRODUCER =
      FunctionDescriptor.of(
          JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
          JAVA_INT, JAVA_LONG);

  /** Makes the library search by itself. */
  private static final long DECLINED = -1;

  /** A sequence is its distance, its literals, its length, and a field that is not used. */
  private static final int FIELDS = 4;

  private final ZstdCompressCtx context = new ZstdCompressCtx();
  private final Repeats repeats = new Repeats();
  private final int[] sequences = new int[FIELDS * (Repeats.MOST + 1)];
  private int count;
  private int covered;
  private int size;

  private record Callback(MemorySegment function) implements SequenceProducer {
    @Override
    public long getFunctionPointer() {
      return function.address();
    }

    @Override
    public long createState() {
      return 0;
    }

    @Override
    public void freeState(long state) {}
  }

  QuickZstd(Arena arena) {
    MemorySegment function = Linker.nativeLinker().upcallStub(producer(), PRODUCER, arena);
    context
        .setLevel(1)
        .setContentSize(true)
        .setSequenceProducerFallback(true)
        .registerSequenceProducer(new Callback(function));
  }

  private MethodHandle producer() {
    try {
      return MethodHandles.lookup().bind(this, "produce", PRODUCER.toMethodType());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("No callback for zstd", e);
    }
  }

  @Override
  public int compress(MemorySegment plane, int rowBytes, MemorySegment out) {
    size = (int) plane.byteSize();
    if (size > LARGEST_PLANE) {
      return size;
    }
    count = 0;
    covered = 0;
    if (repeats.load(plane, rowBytes)) {
      while (repeats.nextStart(covered) < repeats.end()) {
        listRepeats();
      }
    }
    list(count++, 0, size - covered, 0); // The last sequence has only literals.
    return context.compressDirectByteBuffer(
        out.asByteBuffer(), 0, (int) out.byteSize(), plane.asByteBuffer(), 0, size);
  }

  @CompileEarly(CompileEarly.SCALAR)
  private void listRepeats() {
    int from = covered;
    int listed = count;
    for (int i = 0; i < Repeats.BATCH; i++) {
      int start = repeats.nextStart(from);
      if (start >= repeats.end()) {
        break;
      }
      int stop = repeats.stop(start);
      list(listed++, repeats.distance(start), start - from, stop - start);
      from = stop;
    }
    covered = from;
    count = listed;
  }

  private void list(int sequence, int distance, int literals, int length) {
    sequences[FIELDS * sequence] = distance;
    sequences[FIELDS * sequence + 1] = literals;
    sequences[FIELDS * sequence + 2] = length;
  }

  /** The library calls this for each block. An exception here would end the process. */
  @SuppressWarnings({"unused", "ParameterNumber"})
  private long produce(
      long state,
      long out,
      long room,
      long source,
      long sourceBytes,
      long dictionary,
      long dictionaryBytes,
      int level,
      long window) {
    if (sourceBytes != size || room < count) {
      return DECLINED;
    }
    MemorySegment list =
        MemorySegment.ofAddress(out).reinterpret((long) count * FIELDS * Integer.BYTES);
    SegmentCopies.store(sequences, list, 0, FIELDS * count);
    return count;
  }

  @Override
  public void close() {
    context.close();
  }
}
