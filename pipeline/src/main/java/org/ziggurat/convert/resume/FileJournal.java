package org.ziggurat.convert.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.ziggurat.util.json.Json.object;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ziggurat.engine.Journal;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.Crc;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * A {@link Journal} in a file that is only appended to.
 *
 * <pre>
 * file    "ziggurat journal 2\n", a {@link ResumeKey} record, a JSON record with the {@link Inventory} and {@link #replaces},
 *         then a task record for each task
 * record  int32 length, that many bytes, int32 CRC-32C of those bytes; all big-endian
 * task    int32 pyramid, int32 level, int64 number, int64 the size of its files, its summary
 * </pre>
 *
 * <p>Reading stops at the first record that is torn, and the file is cut there. Of two records of
 * one task, the later counts. Version 1 has no inventory and no sizes, and is carried on as it is.
 */
public final class FileJournal implements Journal, AutoCloseable {
  private static final String NAME = "ziggurat journal ";
  private static final int VERSION = 2;
  private static final byte[] HEADER = (NAME + VERSION + "\n").getBytes(UTF_8);

  /** Where the size of a task's files lies in its record. */
  private static final int SIZE_OFFSET = 16;

  private static final long UNKNOWN_SIZE = -1;
  private static final int LARGEST_RECORD = 64 << 20;

  /** At 16 MiB a task this is 4 PiB. A record with a higher number counts as torn. */
  private static final int MOST_TASKS = 1 << 28;

  private final Path file;
  private final boolean sync;
  private final FileChannel channel;

  /** Where the record of each task that earlier runs finished is, by its pyramid. */
  private final Map<Integer, Map<TaskId, Long>> earlier = new HashMap<>();

  /** The size of the files of each task that is done, by this run or an earlier one. */
  private final Map<TaskId, Long> fileBytes = new ConcurrentHashMap<>();

  private int version = VERSION;
  private List<String> replaces = List.of();

  /**
   * The records before the first task's.
   *
   * @param files absent in version 1
   */
  private record Head(
      int version,
      ResumeKey resumeKey,
      Optional<Inventory> files,
      List<String> replaces,
      long end) {}

  private FileJournal(Path file, boolean sync) throws IOException {
    this.file = file;
    this.sync = sync;
    channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
  }

  /** Starts an empty journal. */
  public static FileJournal create(
      Path file, ResumeKey resumeKey, Inventory files, List<String> replaces, boolean sync)
      throws IOException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    content.write(HEADER);
    content.write(
        framed(
            String.join("\0", resumeKey.source(), resumeKey.tasks(), resumeKey.settings())
                .getBytes(UTF_8)));
    content.write(framed(Json.write(object("files", files.toJson(), "replaces", replaces))));
    Files.write(file, content.toByteArray());
    FileJournal journal = new FileJournal(file, sync);
    journal.channel.position(content.size());
    journal.replaces = replaces;
    if (sync) {
      Folders.sync(requireNonNull(file.getParent()));
    }
    return journal;
  }

  /**
   * Reads an earlier run's journal, and makes it ready for more.
   *
   * @param resumeKey this job's, as a journal of some version would hold it
   * @return nothing if that run ended before its journal had a whole head
   * @throws ZigguratException if the journal belongs to another job, or to a later version
   */
  public static Optional<FileJournal> resume(
      Path file, IntFunction<ResumeKey> resumeKey, boolean sync, StoragePath output)
      throws IOException {
    FileJournal journal = new FileJournal(file, sync);
    boolean usable = false;
    try {
      usable = journal.load(resumeKey, output);
      return usable ? Optional.of(journal) : Optional.empty();
    } finally {
      if (!usable) {
        journal.close();
      }
    }
  }

  /**
   * The files that the run which kept a journal may have written.
   *
   * @param unlisted the result if the journal has no list
   */
  public static OwnedKeys filesIn(Path file, OwnedKeys unlisted, StoragePath output)
      throws IOException {
    if (!Files.isRegularFile(file)) {
      return unlisted;
    }
    try (FileJournal journal = new FileJournal(file, false)) {
      return journal
          .readHead(output)
          .flatMap(Head::files)
          .map(OwnedKeys.class::cast)
          .orElse(unlisted);
    }
  }

  public static boolean startsVersion1(StoredBytes file) {
    return new String(file.readStart(HEADER.length), UTF_8).equals(NAME + "1\n");
  }

  /** Cuts a journal down to its head, durably. */
  public static void dropTasks(Path file) throws IOException {
    if (Files.isRegularFile(file)) {
      try (FileJournal journal = new FileJournal(file, true)) {
        journal
            .channel
            .truncate(journal.readHead(StoragePath.of(file)).map(Head::end).orElse(0L))
            .force(false);
      }
    }
  }

  private Optional<Head> readHead(StoragePath output) throws IOException {
    String header = new String(read(0, HEADER.length).array(), UTF_8);
    int found =
        header.equals(NAME + "1\n") ? 1 : header.equals(NAME + VERSION + "\n") ? VERSION : 0;
    if (found == 0 && header.matches(NAME + "[0-9][0-9\n]")) {
      throw new ZigguratException(
          output + " was begun by a later version of Ziggurat; resume it with that one.");
    }
    byte[] record = found == 0 ? null : readRecord(HEADER.length);
    String[] parts = record == null ? new String[0] : new String(record, UTF_8).split("\0", 3);
    if (record == null || parts.length < 3) {
      return Optional.empty();
    }
    ResumeKey resumeKey = new ResumeKey(parts[0], parts[2], parts[1]);
    long end = HEADER.length + record.length + 8L;
    if (found == 1) {
      return Optional.of(new Head(found, resumeKey, Optional.empty(), List.of(), end));
    }
    byte[] list = readRecord(end);
    if (list == null) {
      return Optional.empty();
    }
    JsonValue json = Json.read(list, file);
    Inventory files = Inventory.fromJson(json.get("files"));
    List<String> receipts = json.get("replaces").items().stream().map(JsonValue::asText).toList();
    return Optional.of(
        new Head(found, resumeKey, Optional.of(files), receipts, end + list.length + 8));
  }

  private boolean load(IntFunction<ResumeKey> resumeKey, StoragePath output) throws IOException {
    Head head = readHead(output).orElse(null);
    if (head == null) {
      return false;
    }
    version = head.version;
    replaces = head.replaces;
    if (version == 1) {
      resumeKey.apply(version).requireSameAsVersion1(head.resumeKey, output);
    } else {
      resumeKey.apply(version).requireSame(head.resumeKey, output);
    }
    long offset = head.end;
    for (byte[] record = readRecord(offset); record != null; record = readRecord(offset)) {
      ByteBuffer bytes = ByteBuffer.wrap(inCurrentVersion(record));
      TaskId task = new TaskId(bytes.getInt(), bytes.getInt(), bytes.getLong());
      if (task.number() < 0 || task.number() >= MOST_TASKS || bytes.remaining() < Long.BYTES) {
        break;
      }
      earlier.computeIfAbsent(task.pyramid(), _ -> new HashMap<>()).put(task, offset);
      fileBytes.put(task, bytes.getLong());
      offset += record.length + 8L;
    }
    channel.truncate(offset).position(offset);
    return true;
  }

  private byte[] inCurrentVersion(byte[] task) {
    return version == VERSION
        ? task
        : ByteBuffer.allocate(task.length + Long.BYTES)
            .put(task, 0, SIZE_OFFSET)
            .putLong(UNKNOWN_SIZE)
            .put(task, SIZE_OFFSET, task.length - SIZE_OFFSET)
            .array();
  }

  private byte[] inFileVersion(byte[] task) {
    int rest = SIZE_OFFSET + Long.BYTES;
    return version == VERSION
        ? task
        : ByteBuffer.allocate(task.length - Long.BYTES)
            .put(task, 0, SIZE_OFFSET)
            .put(task, rest, task.length - rest)
            .array();
  }

  /** Digests of the receipts of the earlier output that the first run was told to replace. */
  public List<String> replaces() {
    return replaces;
  }

  /** The tasks that earlier runs finished. */
  public Set<TaskId> earlierTasks(int pyramid) {
    return Set.copyOf(earlier.getOrDefault(pyramid, Map.of()).keySet());
  }

  /** Whether any task, of this run or an earlier one, is recorded. */
  public boolean hasTasks() {
    return !fileBytes.isEmpty();
  }

  /**
   * Whether it is of version 1, which can detect neither a lost file nor a different source of the
   * same sizes and dates.
   */
  public boolean isVersion1() {
    return version == 1;
  }

  /** The recorded tasks whose files do not have the size that they were written with. */
  public Set<TaskId> tasksThatDiffer(Map<TaskId, Long> foundBytes) {
    Set<TaskId> differing = new HashSet<>();
    fileBytes.forEach(
        (task, written) -> {
          if (written != UNKNOWN_SIZE && !written.equals(foundBytes.getOrDefault(task, 0L))) {
            differing.add(task);
          }
        });
    return differing;
  }

  /** Has earlier runs' tasks done again. No task may have been begun by this run. */
  public void forget(Predicate<TaskId> which) {
    fileBytes.keySet().removeIf(which);
    earlier.values().forEach(tasks -> tasks.keySet().removeIf(which));
  }

  @Override
  public boolean isDone(TaskId task) {
    return earlier.getOrDefault(task.pyramid(), Map.of()).containsKey(task);
  }

  @Override
  public Summary takeSummary(int pyramid) {
    Summary summary = new Summary();
    try {
      for (long offset : earlier.getOrDefault(pyramid, Map.of()).values()) {
        byte[] record = readRecord(offset);
        if (record == null) {
          throw new IOException("it has changed");
        }
        DataInputStream task =
            new DataInputStream(new ByteArrayInputStream(inCurrentVersion(record)));
        task.skipNBytes(SIZE_OFFSET);
        summary.addFrom(task);
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
    return summary;
  }

  @Override
  public synchronized void record(Map<TaskId, Summary> tasks) {
    try {
      for (Map.Entry<TaskId, Summary> task : tasks.entrySet()) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(task.getKey().pyramid());
        out.writeInt(task.getKey().level());
        out.writeLong(task.getKey().number());
        task.getValue().write(out);
        for (ByteBuffer record = ByteBuffer.wrap(framed(inFileVersion(bytes.toByteArray())));
            record.hasRemaining(); ) {
          channel.write(record);
        }
        fileBytes.put(task.getKey(), task.getValue().fileBytes());
      }
      if (sync) {
        channel.force(false);
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  /** What the file holds from an offset on. */
  public byte[] bytesFrom(long offset) {
    try {
      return read(offset, Math.toIntExact(channel.size() - offset)).array();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  private static byte[] framed(byte[] record) {
    return ByteBuffer.allocate(record.length + 8)
        .putInt(record.length)
        .put(record)
        .putInt(Crc.of(MemorySegment.ofArray(record)))
        .array();
  }

  /** Null where the record is torn, or the file ends. */
  private byte @Nullable [] readRecord(long offset) throws IOException {
    int length = read(offset, 4).getInt(0);
    if (length < 16 || length > LARGEST_RECORD || offset + length + 8 > channel.size()) {
      return null;
    }
    byte[] record = read(offset + 4, length).array();
    return read(offset + 4 + length, 4).getInt(0) == Crc.of(MemorySegment.ofArray(record))
        ? record
        : null;
  }

  /** Zeros stand for what lies past the file's end. */
  private ByteBuffer read(long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    for (int count = 0; count >= 0 && bytes.hasRemaining(); ) {
      count = channel.read(bytes, offset + bytes.position());
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
