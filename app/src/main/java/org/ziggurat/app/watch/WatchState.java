package org.ziggurat.app.watch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;

/**
 * What a watch has done, kept in its output folder, which one watch has at a time.
 *
 * <pre>
 * state.jsonl  {"watchVersion":1,"folder":…}, then an {@link InputRecord} on each line
 * jobs.jsonl   a line for each job that has ended, for users; no watch acts on it
 * </pre>
 *
 * <p>The last line of an input counts. The file is written afresh once most lines are outdated, and
 * after a write that failed or was cut short.
 */
final class WatchState implements AutoCloseable {
  static final String FOLDER = ".ziggurat-watch";

  private static final String VERSION = "1";
  private static final int FEW_LINES = 1000;

  private final Path watched;
  private final Path file;
  private final WatchLock lock;
  private final Map<String, InputRecord> records = new HashMap<>();

  /** The recorded outputs in lower case, as some disks compare names, and the input of each. */
  private final Map<String, String> inputOfOutput = new HashMap<>();

  private long lines;
  private boolean needsRewriting;

  /**
   * Takes the output folder, and reads what earlier watches did there.
   *
   * @throws ZigguratException if another watch has it, or its state cannot be understood
   */
  WatchState(WatchSettings settings) {
    watched = settings.folder();
    file = settings.output().resolve(FOLDER).resolve("state.jsonl");
    lock = WatchLock.acquire(settings.output());
    try {
      if (Files.exists(file)) {
        read();
      } else {
        rewrite();
      }
    } catch (IOException e) {
      lock.close();
      throw ZigguratException.unwritable(file, e);
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private void read() throws IOException {
    // The lines are ASCII, and this character set makes no byte an error of its own.
    try (BufferedReader in = Files.newBufferedReader(file, ISO_8859_1)) {
      JsonLine head = JsonLine.parse(Objects.requireNonNullElse(in.readLine(), ""));
      if (!head.text("watchVersion").equals(VERSION)) {
        throw new ZigguratException(
            file + " is from a later version of Ziggurat; use that, or choose another folder.");
      }
      // A share that is mounted elsewhere has the same files; another folder only the same names.
      boolean hasMoved = !head.text("folder").equals(watched.toString());
      for (String line = in.readLine(), next; line != null; line = next) {
        next = in.readLine();
        try {
          InputRecord record = InputRecord.of(JsonLine.parse(line));
          remember(hasMoved ? record.withRemoved(true) : record);
          lines++;
        } catch (IllegalArgumentException e) {
          if (next != null) {
            throw e; // Only the last line can have been cut short by a stop.
          }
        }
      }
    } catch (IllegalArgumentException e) {
      throw new ZigguratException(
          "%s is damaged at line %d; delete it, and the outputs will be matched with their inputs again."
              .formatted(file, lines == 0 ? 1 : lines + 2),
          e);
    }
    needsRewriting = true;
  }

  Optional<InputRecord> get(String input) {
    return Optional.ofNullable(records.get(input));
  }

  Collection<InputRecord> all() {
    return Collections.unmodifiableCollection(records.values());
  }

  boolean isOutputOfAnother(String output, String input) {
    return !inputOfOutput.getOrDefault(output.toLowerCase(Locale.ROOT), input).equals(input);
  }

  private void remember(InputRecord record) {
    InputRecord earlier = records.put(record.input().key(), record);
    if (earlier != null) {
      inputOfOutput.remove(earlier.output().toLowerCase(Locale.ROOT));
    }
    inputOfOutput.put(record.output().toLowerCase(Locale.ROOT), record.input().key());
  }

  /** Makes records durable. If that throws they still count, and a later call stores them. */
  void put(List<InputRecord> changed) {
    changed.forEach(this::remember);
    requireReachable();
    try {
      if (needsRewriting || lines > 2L * records.size() + FEW_LINES) {
        rewrite();
      } else if (!changed.isEmpty()) {
        needsRewriting = true;
        write(file, changed.stream().map(record -> JsonLine.of(record::write)), APPEND);
        lines += changed.size();
        needsRewriting = false;
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  /**
   * Throws if the output folder is gone, so that nothing is written where its share was mounted.
   */
  void requireReachable() {
    if (!Files.exists(file)) {
      needsRewriting = true;
      throw new ZigguratException(
          "The output folder has lost "
              + file
              + "; connect its share again, or restart the watch if it was deleted.");
    }
  }

  private void rewrite() throws IOException {
    Path fresh = file.resolveSibling("state.partial");
    String head =
        JsonLine.of(
            json -> {
              json.writeNumberField("watchVersion", Integer.parseInt(VERSION));
              json.writeStringField("folder", watched.toString());
            });
    Stream<String> body = records.values().stream().map(record -> JsonLine.of(record::write));
    write(fresh, Stream.concat(Stream.of(head), body), CREATE, WRITE, TRUNCATE_EXISTING);
    Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
    lines = records.size();
    needsRewriting = false;
  }

  /**
   * Adds a line to the log of jobs, after ending one that a full disk or a power cut left unended.
   */
  void log(String line) {
    Path log = file.resolveSibling("jobs.jsonl");
    try {
      write(log, endsWithinLine(log) ? Stream.of("", line) : Stream.of(line), CREATE, APPEND);
    } catch (IOException e) {
      throw ZigguratException.unwritable(log, e);
    }
  }

  private static boolean endsWithinLine(Path log) throws IOException {
    try (FileChannel channel = FileChannel.open(log, CREATE, READ, WRITE)) {
      ByteBuffer last = ByteBuffer.allocate(1);
      return channel.read(last, Math.max(0, channel.size() - 1)) == 1 && last.get(0) != '\n';
    }
  }

  /** Opens the file each time, since a handle does not outlive the loss of its share. */
  private static void write(Path path, Stream<String> text, OpenOption... options)
      throws IOException {
    try (FileChannel channel = FileChannel.open(path, options)) {
      Writer out = new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8);
      for (Iterator<String> each = text.iterator(); each.hasNext(); ) {
        out.append(each.next()).append('\n');
      }
      out.flush();
      channel.force(false);
    }
  }

  @Override
  public void close() {
    lock.close();
  }
}
