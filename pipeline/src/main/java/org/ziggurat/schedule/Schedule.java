package org.ziggurat.schedule;

import java.util.Optional;

/**
 * How one stage will be run.
 *
 * @param threadBytes what each thread holds: its reader, its writer and its scratch buffer
 * @param spill if present, the route reads this and not the source
 */
public record Schedule(Route route, int threads, long threadBytes, Optional<Spill> spill) {
  public Schedule(Route route, int threads, long threadBytes) {
    this(route, threads, threadBytes, Optional.empty());
  }

  Schedule through(Spill detour) {
    return new Schedule(route, threads, threadBytes, Optional.of(detour));
  }

  public Stage stage() {
    return route.stage();
  }

  public long memoryBytes() {
    long spilling = spill.map(each -> each.threads() * each.threadBytes()).orElse(0L);
    return Math.max(spilling, route.tileBytes() + threads * threadBytes);
  }
}
