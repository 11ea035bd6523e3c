package org.ziggurat.app.instance;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channel;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;

/**
 * Lets one process be the window, and later ones pass their inputs to it. Only the holder of a file
 * lock listens. The lock ends with its process, so a socket left by a crash is never mistaken for a
 * running window. On any failure, the inputs open in a new window.
 */
public final class SingleInstance implements AutoCloseable {
  /** Long enough for a window that is still starting on a busy machine. */
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  /** The lock's holder may be just about to listen, or to quit. */
  private static final int TRIES = 20;

  private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

  /** Windows starts a process for each file of a selection. */
  private static final int BACKLOG = 256;

  private final @Nullable FileChannel lock;
  private final @Nullable ServerSocketChannel server;

  private SingleInstance(@Nullable FileChannel lock, @Nullable ServerSocketChannel server) {
    this.lock = lock;
    this.server = server;
  }

  /** An instance that does not listen. */
  public static SingleInstance alone() {
    return new SingleInstance(null, null);
  }

  /** Nothing if a running window has taken the inputs; otherwise the caller opens one. */
  public static Optional<SingleInstance> claimOrHandOver(
      Path dataFolder, String display, List<String> inputs) {
    return claimOrHandOver(dataFolder, display, inputs, TIMEOUT);
  }

  static Optional<SingleInstance> claimOrHandOver(
      Path dataFolder, String display, List<String> inputs, Duration timeout) {
    try {
      // A socket's whole path may have only about 100 bytes.
      Path socket = privateFolder(dataFolder).resolve(Integer.toHexString(display.hashCode()));
      for (int tries = 0; tries < TRIES; tries++) {
        Optional<SingleInstance> claimed = claim(socket);
        if (claimed.isPresent()) {
          return claimed;
        }
        SocketChannel window = connect(socket);
        if (window != null) {
          try (window) {
            closeAfter(timeout, window);
            // The window has another working folder.
            List<String> absolute =
                inputs.stream().map(input -> new Location(input).absolute().text()).toList();
            return HandoverMessage.send(window, absolute) ? Optional.empty() : Optional.of(alone());
          }
        }
        LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
      }
    } catch (IOException | UnsupportedOperationException | ZigguratException _) {
      // The disk has no sockets or locks, the window does not answer, or an input is no path.
    }
    return Optional.of(alone());
  }

  /** On Windows, a user's data folder is closed to others already. */
  private static Path privateFolder(Path dataFolder) throws IOException {
    Path folder = Files.createDirectories(dataFolder.resolve("run"));
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
    return folder;
  }

  private static Optional<SingleInstance> claim(Path socket) throws IOException {
    FileChannel lock =
        FileChannel.open(
            Path.of(socket + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    ServerSocketChannel server = null;
    try {
      if (lock.tryLock() != null) {
        Files.deleteIfExists(socket);
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        server.bind(UnixDomainSocketAddress.of(socket), BACKLOG);
        return Optional.of(new SingleInstance(lock, server));
      }
    } catch (OverlappingFileLockException _) {
      // This very process holds it.
    } catch (IOException | UnsupportedOperationException e) {
      new SingleInstance(lock, server).close();
      throw e;
    }
    lock.close();
    return Optional.empty();
  }

  private static @Nullable SocketChannel connect(Path socket) {
    try {
      return SocketChannel.open(UnixDomainSocketAddress.of(socket));
    } catch (IOException _) {
      return null;
    }
  }

  /**
   * Gives each later start's inputs, which may be none, to {@code receiver} on a background thread.
   * Starts that connected before this call are served too.
   */
  public void serve(Consumer<List<String>> receiver) {
    ServerSocketChannel listening = server;
    if (listening != null) {
      Thread.ofPlatform()
          .name("ziggurat-instance")
          .daemon()
          .start(() -> accept(listening, receiver));
    }
  }

  private static void accept(ServerSocketChannel server, Consumer<List<String>> receiver) {
    while (server.isOpen()) {
      try (SocketChannel caller = server.accept()) {
        closeAfter(TIMEOUT, caller);
        HandoverMessage.receive(caller, receiver);
      } catch (IOException _) {
        // A caller that gets no answer opens its own window.
        LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
      }
    }
  }

  /** These sockets have no timeout, but closing one ends a read. */
  private static void closeAfter(Duration time, Channel channel) {
    CompletableFuture.delayedExecutor(time.toMillis(), TimeUnit.MILLISECONDS)
        .execute(() -> closeQuietly(channel));
  }

  private static void closeQuietly(@Nullable Channel channel) {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException _) {
      // Nothing written to it is still needed.
    }
  }

  /** Stops listening, so that the next start opens its own window. */
  @Override
  public void close() {
    closeQuietly(server);
    closeQuietly(lock);
  }
}
