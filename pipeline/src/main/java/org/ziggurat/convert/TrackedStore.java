package org.ziggurat.convert;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.ziggurat.convert.output.TaskFiles;
import org.ziggurat.engine.Journal;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.MeteredStore;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.StoreMeter;
import org.ziggurat.util.json.Json;

/**
 * The store that a sink writes to. It meters the writes, refuses keys that the {@link Inventory}
 * lacks, adds up the size of each task's files for the journal, and passes the metadata to the
 * receipt.
 */
final class TrackedStore extends MeteredStore {

  private final Store scratch;
  private final Inventory inventory;
  private final TaskFiles tasks;
  private final ReceiptDraft receipt;
  private final Runnable fence;
  private final Map<Journal.TaskId, Long> fileBytes = new ConcurrentHashMap<>();

  /** The fence runs before each file is begun, and throws if another conversion has taken over. */
  TrackedStore(
      Store store,
      StoreMeter meter,
      Store scratch,
      Inventory inventory,
      TaskFiles tasks,
      ReceiptDraft receipt,
      Runnable fence) {
    super(store, meter);
    this.scratch = scratch;
    this.inventory = inventory;
    this.tasks = tasks;
    this.receipt = receipt;
    this.fence = fence;
  }

  /** The same journal, whose records get the size of their tasks' files. */
  Journal withSizes(Journal journal) {
    return new Journal() {
      @Override
      public boolean isDone(TaskId task) {
        return journal.isDone(task);
      }

      @Override
      public Summary takeSummary(int pyramid) {
        return journal.takeSummary(pyramid);
      }

      @Override
      public void record(Map<TaskId, Summary> done) {
        fence.run();
        done.forEach(
            (task, summary) ->
                summary.addFileBytes(Objects.requireNonNullElse(fileBytes.remove(task), 0L)));
        journal.record(done);
      }

      @Override
      public boolean lags() {
        return journal.lags();
      }
    };
  }

  /** Checks that a key may be written, and returns a consumer for its file's size. */
  private LongConsumer begin(String key) {
    fence.run();
    Journal.TaskId task = tasks.taskOf(key).orElse(null);
    if (task == null && !inventory.hasFile(key)) {
      throw new IllegalStateException("The format's inventory lacks " + key);
    }
    return task == null ? _ -> {} : size -> fileBytes.merge(task, size, Long::sum);
  }

  @Override
  public void put(String key, MemorySegment value) {
    begin(key).accept(value.byteSize());
    super.put(key, value);
  }

  @Override
  public void putWhole(String key, byte[] value) {
    receipt.written(key, value);
    super.putWhole(key, value);
  }

  /** The receipt takes the tree, since loading a parser would add a twentieth to a small job. */
  @Override
  public void putJson(String key, Object document) {
    receipt.written(key, document);
    super.putWhole(key, Json.write(document));
  }

  @Override
  public Appender append(String key) {
    LongConsumer count = begin(key);
    Appender appender = super.append(key);
    AtomicLong size = new AtomicLong();
    return new Appender() {
      @Override
      public long append(MemorySegment bytes) {
        long offset = appender.append(bytes);
        size.accumulateAndGet(offset + bytes.byteSize(), Math::max);
        return offset;
      }

      @Override
      public void write(long offset, MemorySegment bytes) {
        appender.write(offset, bytes);
        size.accumulateAndGet(offset + bytes.byteSize(), Math::max);
      }

      @Override
      public void finish() {
        appender.finish();
        count.accept(size.get());
      }
    };
  }

  @Override
  public long adopt(String key) {
    LongConsumer count = begin(key);
    long size = super.adopt(key);
    count.accept(size);
    if (tasks.taskOf(key).isEmpty()) {
      try {
        receipt.written(key, Files.readAllBytes(folder().resolve(key)));
      } catch (IOException e) {
        throw ZigguratException.unreadable(folder().resolve(key), e);
      }
    }
    return size;
  }

  @Override
  public Editor edit(String key) {
    if (key.equals(OutputDriver.SPOOL_KEY)) {
      return scratch.edit(key);
    }
    begin(key);
    return super.edit(key);
  }
}
