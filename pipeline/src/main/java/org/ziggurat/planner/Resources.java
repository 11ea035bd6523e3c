package org.ziggurat.planner;

/**
 * What a conversion may use.
 *
 * @param writerBytes what the output's writer holds on each thread
 * @param leastTaskBytes smaller tasks are merged, since each costs a sync and a journal entry
 * @param usualTaskBytes a stage gets further levels as long as its tasks stay this small
 * @param mostTaskBytes larger tasks are avoided, since a stop loses them; see {@link TaskSizer}
 * @param scratchBytes the most disk space that a {@link Spill} may take
 */
public record Resources(
    long budgetBytes,
    int threads,
    long writerBytes,
    long leastTaskBytes,
    long usualTaskBytes,
    long mostTaskBytes,
    long scratchBytes) {

  public Resources withScratch(long bytes) {
    return new Resources(
        budgetBytes, threads, writerBytes, leastTaskBytes, usualTaskBytes, mostTaskBytes, bytes);
  }

  Resources withMostTaskBytes(long bytes) {
    return new Resources(
        budgetBytes, threads, writerBytes, leastTaskBytes, usualTaskBytes, bytes, scratchBytes);
  }

  /** With the usual sizes of tasks, and no room to spill. */
  public static Resources of(long budgetBytes, int threads, long writerBytes) {
    return new Resources(
        budgetBytes, threads, writerBytes, 16L << 20, 256L << 20, Long.MAX_VALUE, 0);
  }
}
