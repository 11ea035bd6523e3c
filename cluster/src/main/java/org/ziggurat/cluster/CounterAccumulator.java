package org.ziggurat.cluster;

import org.apache.spark.util.AccumulatorV2;
import org.ziggurat.engine.CounterSnapshot;

/** Adds up the executors' counters. One thread changes it, and any may read it. */
final class CounterAccumulator extends AccumulatorV2<CounterSnapshot, CounterSnapshot> {
  private static final long serialVersionUID = 1;

  private volatile CounterSnapshot sum = CounterSnapshot.ZERO;

  /** On an executor, replaces the attempt's counts with newer ones. */
  void set(CounterSnapshot counts) {
    sum = counts;
  }

  @Override
  public CounterSnapshot value() {
    return sum;
  }

  @Override
  public void add(CounterSnapshot counts) {
    set(value().plus(counts));
  }

  @Override
  public void merge(AccumulatorV2<CounterSnapshot, CounterSnapshot> other) {
    add(other.value());
  }

  @Override
  public boolean isZero() {
    return sum.equals(CounterSnapshot.ZERO);
  }

  @Override
  public void reset() {
    set(CounterSnapshot.ZERO);
  }

  @Override
  public CounterAccumulator copy() {
    CounterAccumulator copy = new CounterAccumulator();
    copy.set(sum);
    return copy;
  }
}
