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

/** The summaries of a lot's tasks, whose files are durable, packed for the way to the driver. */
final class BatchResult {
  private final TaskBatch lot;
  private final byte[] packed;

  BatchResult(TaskBatch lot, byte[] packed) {
    this.lot = lot;
    this.packed = packed;
  }

  /** {@code summaries} has each of the lot's tasks, by its number. */
  static byte[] pack(TaskBatch lot, Map<Long, Summary> summaries) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (long number : lot.numbers()) {
        requireNonNull(summaries.get(number)).write(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  TaskBatch lot() {
    return lot;
  }

  /** The journal's entries, given the first level of the lot's stage. */
  Map<Journal.TaskId, Summary> unpack(int level) {
    Map<Journal.TaskId, Summary> entries = new LinkedHashMap<>();
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(packed))) {
      for (long number : lot.numbers()) {
        Summary summary = new Summary();
        summary.addFrom(in);
        entries.put(new Journal.TaskId(lot.pyramid(), level, number), summary);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return entries;
  }
}
