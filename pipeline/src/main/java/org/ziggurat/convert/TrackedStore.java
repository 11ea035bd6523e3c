package org.ziggurat.convert;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.ziggurat.convert.output.TaskFiles;
import org.ziggurat.engine.Journal;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;

/**
 * The store that a sink writes to. It holds the sink to its {@link Inventory}, adds up the size of
 * each task's files for the journal, and shows the metadata to the receipt.
 */
final class TrackedStore implements Store {
  private final Store store;
  private final Inventory inventory;
  private final TaskFiles tasks;
  private final ReceiptDraft receipt;
  private final Runnable fence;
  private final Map<Journal.TaskId, Long> fileBytes = new ConcurrentHashMap<>();

  /** The fence runs before each file is begun, and throws if the output is another's by now. */
  TrackedStore(
      Store store, Inventory inventory, TaskFiles tasks, ReceiptDraft receipt, Runnable fence) {
    this.store = store;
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

  /** Gives what counts a file's size once it is known. */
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
    store.put(key, value);
  }

  @Override
  public void putWhole(String key, byte[] value) {
    begin(key).accept(value.length);
    receipt.written(key, value);
    store.putWhole(key, value);
  }

  @Override
  public Appender append(String key) {
    LongConsumer count = begin(key);
    Appender appender = store.append(key);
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
    long size = store.adopt(key);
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
    begin(key);
    return store.edit(key);
  }

  @Override
  public Path folder() {
    return store.folder();
  }

  @Override
  public void flush() {
    store.flush();
  }

  @Override
  public void get(String key, MemorySegment into) {
    store.get(key, into);
  }

  @Override
  public void delete(String key) {
    store.delete(key);
  }

  @Override
  public void close() {
    store.close();
  }
}
