package org.ziggurat.storage;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/**
 * The C library's {@code fsync}, and Linux's {@code syncfs}. On macOS the first sends a file's data
 * to the drive and no more, whereas Java's {@code force} also empties the drive's whole cache.
 */
final class Fsync {
  private static final int READ_ONLY = 0;
  private static final MethodHandle OPEN = function("open", ADDRESS, JAVA_INT);
  private static final MethodHandle SYNC = function("fsync", JAVA_INT);
  private static final MethodHandle CLOSE = function("close", JAVA_INT);

  /** What came of a call. */
  enum Result {
    SENT,
    NOT_OPENED,
    FAILED
  }

  private Fsync() {}

  /** Sends a file, or a folder's list of names, to the drive. */
  static Result send(Path path) {
    int descriptor = open(path);
    if (descriptor < 0) {
      return Result.NOT_OPENED;
    }
    int status = call(SYNC, descriptor);
    return (status | call(CLOSE, descriptor)) == 0 ? Result.SENT : Result.FAILED;
  }

  /** Opens the file system that holds a folder. Only for Linux. */
  static UnforcedFiles.FileSystem openFileSystem(Path folder) throws IOException {
    MethodHandle syncAll = function("syncfs", JAVA_INT);
    int descriptor = open(folder);
    if (descriptor < 0) {
      throw new IOException("it cannot be opened");
    }
    return new UnforcedFiles.FileSystem() {
      @Override
      public void sync() throws IOException {
        // Without a journal, ext4 writes names and inodes after it has emptied the drive's cache.
        if (call(syncAll, descriptor) != 0 || call(SYNC, descriptor) != 0) {
          throw new IOException("the disk did not take its data");
        }
      }

      @Override
      public void close() {
        call(CLOSE, descriptor);
      }
    };
  }

  private static int open(Path path) {
    try (Arena arena = Arena.ofConfined()) {
      return (int) OPEN.invokeExact(arena.allocateFrom(path.toString()), READ_ONLY);
    } catch (Throwable e) {
      throw new IllegalStateException("A native call failed", e);
    }
  }

  private static int call(MethodHandle function, int descriptor) {
    try {
      return (int) function.invokeExact(descriptor);
    } catch (Throwable e) {
      throw new IllegalStateException("A native call failed", e);
    }
  }

  private static MethodHandle function(String name, MemoryLayout... parameters) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
  }
}
