package org.ziggurat.viewer.tile;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.VoxelType;

/**
 * Loads the tiles that are wanted now, in order, and forgets those that no longer are.
 *
 * <p>One thread, the owner, calls {@link #want}, {@link #get} and {@link #close}. A tile named in
 * the last {@code want} is never evicted, so it may read that tile's memory without a lock.
 */
public final class TileLoader implements AutoCloseable {
  private static final int THREADS = 2;

  private final long budgetBytes;
  private final TileCache cache;
  private final Runnable onArrival;
  private final List<Thread> threads = new ArrayList<>();
  private final Deque<TileKey> waiting = new ArrayDeque<>();
  private final Set<TileKey> loading = new HashSet<>();
  private final Set<TileKey> held = new HashSet<>();
  private final Map<TileKey, String> failures = new HashMap<>();
  private final Set<TileKey> pastBudget = new HashSet<>();
  private boolean closed;

  /** Starts the threads. They call {@code onArrival} whenever a tile has loaded or failed. */
  public TileLoader(long budgetBytes, ReadMeter meter, Runnable onArrival) {
    this.budgetBytes = budgetBytes;
    this.onArrival = onArrival;
    cache = new TileCache(budgetBytes);
    for (int i = 0; i < THREADS; i++) {
      threads.add(Thread.ofPlatform().name("viewer-loader").daemon().start(() -> work(meter)));
    }
  }

  /**
   * Sets the tiles to load, in place of all earlier ones. Tiles beyond the budget fail.
   *
   * @param spare tiles to keep if they are there, but not to load
   */
  public synchronized void want(List<TileKey> keys, List<TileKey> spare) {
    waiting.clear();
    held.clear();
    pastBudget.clear();
    failures.keySet().retainAll(new HashSet<>(keys));
    long bytes = 0;
    for (TileKey key : keys) {
      bytes += held.add(key) ? key.grid().tileBytes() : 0;
      if (cache.get(key) == null && !loading.contains(key) && !failures.containsKey(key)) {
        if (bytes <= budgetBytes) {
          waiting.add(key);
        } else {
          pastBudget.add(key);
        }
      }
    }
    for (TileKey key : spare) {
      if (cache.get(key) != null && bytes + key.grid().tileBytes() <= budgetBytes) {
        bytes += held.add(key) ? key.grid().tileBytes() : 0;
      }
    }
    notifyAll();
  }

  /** Waits until every wanted tile has loaded or failed, but no longer than this. */
  public synchronized void awaitWanted(Duration timeout) throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (!isSettled() && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  /** Whether every wanted tile has loaded or failed. */
  public synchronized boolean isSettled() {
    return waiting.isEmpty() && Collections.disjoint(held, loading);
  }

  /** A tile that the last {@link #want} named, if it has loaded. */
  public synchronized @Nullable Block get(TileKey key) {
    return held.contains(key) ? cache.get(key) : null;
  }

  /** Why a wanted tile could not be loaded, if it could not. */
  public synchronized Optional<String> failure(TileKey key) {
    return pastBudget.contains(key)
        ? Optional.of("Too many channels are shown at once; hide some.")
        : damage(key);
  }

  /** As {@link #failure}, but only if reading it failed. */
  public synchronized Optional<String> damage(TileKey key) {
    return Optional.ofNullable(failures.get(key));
  }

  /** One sample as text, if its tile has loaded. Any thread may ask. */
  public synchronized Optional<String> valueAt(TileGrid grid, Coords sample) {
    Block tile = cache.get(grid.keyOf(sample));
    if (tile == null) {
      return Optional.empty();
    }
    VoxelType type = tile.type();
    long bits = type.getBits(tile.voxels(), tile.offsetOf(sample) / type.bytes());
    return Optional.of(
        switch (type) {
          case FLOAT32 -> Float.toString((float) type.toDouble(bits));
          case FLOAT64 -> Double.toString(type.toDouble(bits));
          case UINT64 -> Long.toUnsignedString(bits);
          default -> Long.toString(bits);
        });
  }

  private void work(ReadMeter meter) {
    try (TileReader reader = new TileReader(meter)) {
      for (TileKey key = take(); key != null; key = take()) {
        load(key, reader);
        onArrival.run();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized @Nullable TileKey take() throws InterruptedException {
    while (waiting.isEmpty() && !closed) {
      wait();
    }
    if (closed) {
      return null;
    }
    TileKey key = waiting.remove();
    loading.add(key);
    return key;
  }

  private void load(TileKey key, TileReader reader) {
    NativeBuffer buffer = null;
    try {
      synchronized (this) {
        buffer = cache.reserve(key.grid().tileBytes(), held::contains);
      }
      Block tile = reader.read(key, buffer);
      synchronized (this) {
        cache.put(key, tile, buffer);
        loading.remove(key);
        notifyAll();
      }
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      fail(key, buffer, e);
    }
  }

  private synchronized void fail(TileKey key, @Nullable NativeBuffer buffer, Throwable cause) {
    if (buffer != null) {
      cache.release(buffer);
    }
    failures.put(key, sentenceFor(cause));
    loading.remove(key);
    notifyAll();
  }

  public static String sentenceFor(Throwable cause) {
    return cause instanceof ZigguratException
        ? String.valueOf(cause.getMessage())
        : "This part of the image cannot be shown (" + cause + ").";
  }

  /** Waits for the reads under way, then frees every reader and tile. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return;
    }
    synchronized (this) {
      cache.clear();
    }
  }
}
