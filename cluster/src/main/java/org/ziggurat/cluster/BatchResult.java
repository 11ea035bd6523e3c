package org.ziggurat.cluster;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.kernel.statistics.Summary;

/** The summaries of a batch's tasks, whose files are durable, packed as bytes for the driver. */
final class BatchResult {
  private final TaskBatch batch;
  private final byte[] packed;

  BatchResult(TaskBatch batch, byte[] packed) {
    this.batch = batch;
    this.packed = packed;
  }

  /** {@code summaries} has each of the batch's tasks, by its number. */
  static byte[] pack(TaskBatch batch, Map<Long, Summary> summaries) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (long number : batch.numbers()) {
        requireNonNull(summaries.get(number)).write(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  TaskBatch batch() {
    return batch;
  }

  /** The journal's entries, given the first level of the batch's stage. */
  Map<Journal.TaskId, Summary> unpack(int level) {
    Map<Journal.TaskId, Summary> entries = new LinkedHashMap<>();
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(packed))) {
      for (long number : batch.numbers()) {
        Summary summary = new Summary();
        summary.addFrom(in);
        entries.put(new Journal.TaskId(batch.pyramid(), level, number), summary);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return entries;
  }
}
