package org.ziggurat.schedule;

/**
 * How one stage will be run.
 *
 * @param threadBytes what each thread holds: its reader, its writer and its scratch buffer
 */
public record Schedule(Route route, int threads, long threadBytes) {
  public Stage stage() {
    return route.stage();
  }

  public long memoryBytes() {
    return route.tileBytes() + threads * threadBytes;
  }
}
