package org.ziggurat.bench;

/** Is told of a benchmark's progress, on the thread that runs it. */
public interface Listener {
  /** The step with this index, from 0, is starting. */
  default void starting(String step, int index, int count) {}

  /** From a {@link Benchmark}. The disk's comes first. */
  default void measured(Measurement measurement) {}

  /** From an {@link AffineBenchmark}. */
  default void timed(AffineTiming timing) {}
}
