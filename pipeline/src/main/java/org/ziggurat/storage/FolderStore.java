package org.ziggurat.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.natives.OperatingSystem;

/**
 * A {@link Store} whose keys are files below a folder. It writes through the page cache, since
 * direct I/O shows no measurable gain.
 */
public final class FolderStore implements Store {
  private static final String PARTIAL = ".partial";
  private static final Set<OpenOption> REPLACE = Set.of(CREATE, WRITE, TRUNCATE_EXISTING);

  /** Appenders beyond this many reopen their file for each piece, to spare file handles. */
  private static final int MOST_HELD_OPEN = 256;

  private static final int MOST_KNOWN_FOLDERS = 4096;

  private final Path root;
  private final boolean sync;
  private final Syncer syncer;

  /** Where a {@link #shared} store keeps its unfinished files. */
  private final @Nullable Path own;

  private final AtomicLong ownFiles = new AtomicLong();
  private final Set<SharedChannel> heldOpen = ConcurrentHashMap.newKeySet();

  /** Finding out that a folder is missing would cost an exception, and a round trip to a share. */
  private final Set<Path> knownFolders = ConcurrentHashMap.newKeySet();

  /** Without {@code sync}, a flush makes values safe against a kill but not against a power cut. */
  public FolderStore(Path root, boolean sync) {
    this(root, sync, null);
  }

  private FolderStore(Path root, boolean sync, @Nullable Path own) {
    this.own = own;
    this.root = root;
    this.sync = sync;
    syncer = new Syncer(root, sync, OperatingSystem.HERE == OperatingSystem.MACOS);
  }

  /**
   * A store whose keys other processes may be writing too. Every value is written in a new folder
   * below {@code work}, on the same disk, and then moved. An edited value stays there.
   */
  public static FolderStore shared(Path root, boolean sync, Path work) throws IOException {
    // Not a temporary folder, whose permissions would keep the output's owner from deleting it.
    Path own = Files.createDirectory(work.resolve("attempt-" + UUID.randomUUID()));
    return new FolderStore(root, sync, own);
  }

  @Override
  public void put(String key, MemorySegment value) {
    if (own != null) {
      Appender whole = append(key);
      whole.append(value);
      whole.finish();
      return;
    }
    Path file = root.resolve(key);
    try {
      UnforcedFiles unforced = syncer.unforcedFor(value.byteSize());
      FileChannel channel = create(file);
      try {
        write(channel, value, 0);
      } catch (IOException e) {
        channel.close();
        throw e;
      }
      if (unforced == null) {
        syncer.settle(channel, file, file);
      } else {
        channel.close();
        unforced.add(value.byteSize());
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public Appender append(String key) {
    Path file = root.resolve(key);
    try {
      return new FileAppender(file);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public Editor edit(String key) {
    Path file = (own == null ? root : own).resolve(key);
    try {
      FileChannel opened = FileChannel.open(file, CREATE, READ, WRITE);
      SharedChannel channel = new SharedChannel(FileRules.HERE, opened, file, READ, WRITE);
      heldOpen.removeIf(earlier -> !earlier.channel().isOpen());
      heldOpen.add(channel);
      if (sync) {
        Folders.sync(requireNonNull(file.getParent()));
      }
      return new FileEditor(file, channel, sync);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public Path folder() {
    return root;
  }

  @Override
  public long adopt(String key) {
    Path file = root.resolve(key);
    try {
      long size = Files.size(file);
      syncer.settle(FileChannel.open(file, WRITE), file, file);
      return size;
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public void flush() {
    syncer.flush();
  }

  @Override
  public void get(String key, MemorySegment into) {
    Path file = root.resolve(key);
    try (StoredBytes stored = FileBytes.open(file)) {
      if (stored.size() != into.byteSize()) {
        throw new IOException("it has " + stored.size() + " bytes, not " + into.byteSize());
      }
      stored.read(0, into);
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  @Override
  public StoredBytes open(String key) {
    try {
      return FileBytes.open(root.resolve(key));
    } catch (IOException e) {
      throw ZigguratException.unreadable(root.resolve(key), e);
    }
  }

  @Override
  public void delete(String key) {
    Path path = root.resolve(key);
    try {
      Folders.delete(path);
      knownFolders.clear();
      if (own != null) {
        Folders.delete(own.resolve(key));
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(path, e);
    }
  }

  @Override
  public void close() {
    syncer.close();
    for (SharedChannel channel : heldOpen) {
      try {
        channel.close();
      } catch (IOException _) {
        // The value is abandoned, so nothing depends on its last bytes.
      }
    }
    try {
      if (own != null) {
        Folders.delete(own);
      }
    } catch (IOException _) {
      // It is deleted with the work folder.
    }
  }

  private FileChannel create(Path file) throws IOException {
    createFolder(requireNonNull(file.getParent()));
    return FileChannel.open(file, REPLACE);
  }

  /** Never makes the root: if that has gone, so has everything written so far. */
  private void createFolder(Path folder) throws IOException {
    if (folder.equals(root) || knownFolders.contains(folder)) {
      return;
    }
    createFolder(requireNonNull(folder.getParent()));
    try {
      Files.createDirectory(folder);
    } catch (FileAlreadyExistsException _) {
      // Another thread or an earlier run made it, or it was dropped from knownFolders.
    }
    if (knownFolders.size() >= MOST_KNOWN_FOLDERS) {
      knownFolders.clear();
    }
    knownFolders.add(folder);
  }

  public static void write(FileChannel channel, MemorySegment bytes, long offset)
      throws IOException {
    ByteBuffer buffer = bytes.asByteBuffer();
    while (buffer.hasRemaining()) {
      channel.write(buffer, offset + buffer.position());
    }
  }

  private final class FileAppender implements Appender {
    private final Path file;
    private final Path partial;
    private final @Nullable SharedChannel held;
    private final AtomicLong size = new AtomicLong();

    FileAppender(Path file) throws IOException {
      this.file = file;
      Path beside = file.resolveSibling(file.getFileName() + PARTIAL);
      partial = own == null ? beside : own.resolve(ownFiles.incrementAndGet() + PARTIAL);
      if (own != null) {
        Files.createFile(partial); // First, so that a store whose folder is gone changes nothing.
        Files.deleteIfExists(beside); // A run on one machine may have been killed over it.
        createFolder(requireNonNull(file.getParent()));
      }
      FileChannel channel = own == null ? create(partial) : FileChannel.open(partial, REPLACE);
      if (heldOpen.size() < MOST_HELD_OPEN) {
        held = new SharedChannel(FileRules.HERE, channel, partial, WRITE);
        heldOpen.add(held);
      } else {
        channel.close();
        held = null;
      }
    }

    @Override
    public long append(MemorySegment bytes) {
      long offset = size.getAndAdd(bytes.byteSize());
      write(offset, bytes);
      return offset;
    }

    @Override
    public void write(long offset, MemorySegment bytes) {
      try {
        if (held != null) {
          held.write(offset, bytes);
        } else {
          try (FileChannel channel = FileChannel.open(partial, WRITE)) {
            FolderStore.write(channel, bytes, offset);
          }
        }
      } catch (IOException e) {
        throw ZigguratException.unwritable(file, e);
      }
    }

    @Override
    public void finish() {
      try {
        FileChannel channel = held != null ? held.release() : FileChannel.open(partial, WRITE);
        if (held != null) {
          heldOpen.remove(held);
        }
        syncer.settle(channel, partial, file);
      } catch (IOException e) {
        throw ZigguratException.unwritable(file, e);
      }
    }
  }
}
