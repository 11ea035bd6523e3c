package org.ziggurat.operation.mosaic.stitch;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.format.mosaic.TileCells;
import org.ziggurat.image.Source;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;

/** Matches pairs on as many threads as the settings and their memory budget allow. */
final class MatchThreads {
  private final List<Source> tiles;
  private final TileCells cells;
  private final int channel;
  private final int threads;

  MatchThreads(List<Source> tiles, int channel, Settings settings) {
    this.tiles = tiles;
    this.channel = channel;
    cells = new TileCells(tiles);
    long threadBytes = PairMatcher.WORKING_BYTES + cells.layout().readerBytes();
    // The transforms are on the heap, which may be smaller than the budget.
    long room =
        Math.min(
            ResourceDefaults.budgetBytes(settings) / threadBytes,
            Runtime.getRuntime().maxMemory() / 2 / PairMatcher.WORKING_BYTES);
    threads = Math.clamp(room, 1, ResourceDefaults.threads(settings));
  }

  /**
   * A match for each search, in their order.
   *
   * @throws CancelledException if the calling thread is interrupted
   */
  List<Match> match(List<PairSearch> searches) {
    Match[] matches = new Match[searches.size()];
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable work =
        () -> {
          try (PairMatcher matcher = new PairMatcher(tiles, cells, channel)) {
            for (int i = next.getAndIncrement();
                i < matches.length && failure.get() == null;
                i = next.getAndIncrement()) {
              matches[i] = matcher.match(searches.get(i));
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    List<Thread> started = new ArrayList<>();
    while (started.size() < Math.min(threads, matches.length)) {
      started.add(Thread.ofPlatform().name("ziggurat-stitch").daemon().start(work));
    }
    for (Thread thread : started) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException _) {
          failure.compareAndSet(null, new CancelledException());
        }
      }
    }
    return switch (failure.get()) {
      case null -> List.of(matches);
      case Error error -> throw error;
      case Throwable other -> throw (RuntimeException) other;
    };
  }
}
