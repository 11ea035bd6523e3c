package org.ziggurat.util.simd;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import jdk.incubator.vector.VectorShape;

/**
 * Gets a Vector API loop compiled before its first real use, and reports whether it came out fast.
 *
 * <p>Until the optimising compiler has seen it, the Vector API works lane by lane, and a thread
 * that feeds it an image makes the JIT compile hundreds of methods that are soon not needed. So
 * each such loop is marked {@link CompileEarly}, and is compiled after a few dozen calls. This
 * class makes those calls, on almost no data, while other threads wait.
 *
 * <p>A loop stays tens of times slower on a processor that lacks one of its instructions. It may
 * also if it breaks one of these rules, since that early no other method has a profile for the JIT
 * to go by:
 *
 * <ul>
 *   <li>It asks each segment for its size, which shows the JIT the segment's class.
 *   <li>It calls no method <em>on</em> a vector that it carries from one iteration to the next.
 *   <li>Its helpers call no helpers of their own.
 * </ul>
 *
 * <p>Each type of lane takes milliseconds to load. Loops of which an image needs only one therefore
 * keep their species in classes of their own.
 *
 * @param <K> what chooses among a class's loops
 */
public final class LoopWarmup<K> {
  /** About fifty are needed with the launcher's options, and otherwise half a second's worth. */
  private static final int MOST_CALLS = VectorSwitch.COMPILES_EARLY ? 1000 : 300_000;

  /**
   * One vector. A loop that has only been seen to run once is not unrolled, so it compiles quickly.
   */
  private static final MemorySegment SAMPLE =
      Arena.global().allocate(VectorShape.preferredShape().vectorBitSize() / Byte.SIZE, 64);

  private final BiConsumer<K, MemorySegment> call;
  private final Map<K, Boolean> isFast = new ConcurrentHashMap<>();

  /**
   * The call runs a loop over the memory that it is given, which it may write. It allocates nothing
   * else.
   */
  public LoopWarmup(BiConsumer<K, MemorySegment> call) {
    this.call = call;
  }

  /** Warms a loop up, or waits for the thread that does. */
  public boolean isFast(K key) {
    Boolean known = isFast.get(key);
    return known != null ? known : isFast.computeIfAbsent(key, this::warmUp);
  }

  /** Vectors are objects until the JIT has turned each operation into an instruction. */
  private boolean warmUp(K key) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (int i = 0; i < MOST_CALLS; i++) {
      long allocated = threads.getCurrentThreadAllocatedBytes();
      call.accept(key, SAMPLE);
      if (threads.getCurrentThreadAllocatedBytes() == allocated) {
        return true;
      }
    }
    return false;
  }
}
