package org.ziggurat.format.hdf5.read;

import static java.util.Objects.requireNonNull;

import io.jhdf.Superblock;
import io.jhdf.SymbolTableEntry;
import io.jhdf.exceptions.UnsupportedHdfException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.storage.FileBytes;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.LruCache;

/** An HDF5 file. Unless it is {@linkplain #holdOpen held open}, it is opened for each access. */
final class Hdf5File {
  private final Path path;
  private final long size;
  private final Superblock superblock;
  private final Shared shared;
  private final Supplier<Hdf5Node> root = new Lazy<>(this::readRoot);
  private volatile @Nullable StoredBytes held;

  /** What the files of one input share. */
  record Shared(
      Map<Path, Hdf5File> files, LruCache<BoundedStorage.NodeKey, ByteBuffer> indexNodes) {}

  private Hdf5File(Path path, long size, Superblock superblock, Shared shared) {
    this.path = path;
    this.size = size;
    this.superblock = superblock;
    this.shared = shared;
  }

  static Hdf5File open(Path path) {
    return open(path, new Shared(new ConcurrentHashMap<>(), BoundedStorage.newNodeCache()));
  }

  private static Hdf5File open(Path path, Shared shared) {
    return shared.files.computeIfAbsent(path.toAbsolutePath().normalize(), _ -> read(path, shared));
  }

  private static Hdf5File read(Path path, Shared shared) {
    long start =
        Hdf5Signature.find(StoragePath.of(path))
            .orElseThrow(() -> ZigguratException.damaged(path, "it is not HDF5"));
    try (FileChannel channel = FileChannel.open(path)) {
      Superblock superblock =
          guard(path, "its superblock", () -> Superblock.readSuperblock(channel, start));
      if (superblock.getBaseAddressByte() != start) {
        throw ZigguratException.damaged(path, "its superblock is not where it says it is");
      }
      if (superblock.getEndOfFileAddress() > channel.size()) {
        throw ZigguratException.damaged(
            path,
            "it has " + channel.size() + " of its " + superblock.getEndOfFileAddress() + " bytes");
      }
      return new Hdf5File(path, channel.size(), superblock, shared);
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  Path path() {
    return path;
  }

  /** This file, and those that links have led to so far. */
  List<Path> paths() {
    return shared.files.keySet().stream().sorted().toList();
  }

  Hdf5Node root() {
    return root.get();
  }

  /** Keeps the file open until {@link #letGo}, for a reader that makes many small requests. */
  void holdOpen() {
    try {
      held = FileBytes.open(path);
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  void letGo() {
    StoredBytes open = held;
    held = null;
    if (open != null) {
      open.close();
    }
  }

  /** The target of an external link. An absolute path is looked for beside this file. */
  Hdf5File linked(String name) {
    String key = name.replace('\\', '/');
    key = key.matches("(/|[A-Za-z]:).*") ? key.substring(key.lastIndexOf('/') + 1) : key;
    return open(requireNonNull(StoragePath.of(path).parent()).folder(key).onDisk(), shared);
  }

  /**
   * Runs a function with the file open, and turns any failure into a {@link ZigguratException}.
   *
   * @param what names the part of the file that is being read
   */
  <T> T with(String what, Function<BoundedStorage, T> work) {
    StoredBytes open = held;
    try (StoredBytes bytes = open != null ? open.slice(0, open.size()) : FileBytes.open(path)) {
      if (bytes.size() != size) {
        throw new ZigguratException(
            path + " has changed since it was opened; open it again once it is complete.");
      }
      return guard(
          path,
          what,
          () -> work.apply(new BoundedStorage(bytes, superblock, path, shared.indexNodes)));
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  private Hdf5Node readRoot() {
    long address =
        superblock instanceof Superblock.SuperblockV0V1 old
            ? with(
                "its root group",
                storage ->
                    new SymbolTableEntry(
                            storage,
                            old.getRootGroupSymbolTableAddress() - old.getBaseAddressByte())
                        .getObjectHeaderAddress())
            : ((Superblock.SuperblockV2V3) superblock).getRootGroupObjectHeaderAddress();
    return Hdf5Node.read(this, address, "");
  }

  /** jHDF checks neither counts nor loops, so a damaged file can cause any of these throwables. */
  private static <T> T guard(Path path, String what, Supplier<T> work) {
    try {
      return work.get();
    } catch (ZigguratException e) {
      throw e;
    } catch (UnsupportedHdfException e) {
      throw ZigguratException.unsupported(
          path, "a feature of HDF5 in " + what + " (" + e.getMessage() + ")");
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      throw ZigguratException.damaged(path, what + " cannot be parsed", e);
    }
  }
}
