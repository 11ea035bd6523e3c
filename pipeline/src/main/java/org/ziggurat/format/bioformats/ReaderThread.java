package org.ziggurat.format.bioformats;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.UndeclaredThrowableException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/**
 * One Bio-Formats reader, on a thread of its own. A reader that two threads share gives wrong
 * pixels, and one that moves to another thread loses the file mappings that it keeps in a
 * thread-local table.
 */
final class ReaderThread implements AutoCloseable {
  private final BioFormatsLibrary library;
  private final Path file;
  private final ExecutorService thread;
  private @Nullable PlaneReader planes;

  ReaderThread(BioFormatsLibrary library, Path file) {
    this.library = library;
    this.file = file;
    thread =
        Executors.newSingleThreadExecutor(
            work -> {
              Thread made = Thread.ofPlatform().name("bio-formats").daemon().unstarted(work);
              made.setContextClassLoader(library.loader());
              return made;
            });
  }

  /** Opens the file, which reads all its metadata. A failure closes this reader. */
  ReaderThread open(String readerClass, Map<String, String> options) {
    try {
      Api.Reader reader = run(() -> library.newReader(readerClass, options));
      planes = new PlaneReader(reader, file);
      return call(
          _ -> {
            reader.setId(file.toString());
            return this;
          });
    } catch (ZigguratException e) {
      close();
      throw e;
    }
  }

  <T> T call(Function<PlaneReader, T> work) {
    PlaneReader open = requireNonNull(planes);
    return run(() -> work.apply(open));
  }

  /**
   * Runs Bio-Formats' code on this thread, and turns whatever it throws into a {@link
   * ZigguratException}.
   */
  <T> T run(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, thread).join();
    } catch (CompletionException e) {
      throw explain(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  @Override
  public void close() {
    PlaneReader open = planes;
    planes = null;
    if (open != null) {
      // The file was only read, so a failure to close it is ignored.
      var _ = thread.submit(() -> open.reader().close());
    }
    thread.close();
  }

  private ZigguratException explain(Throwable thrown) {
    Throwable cause =
        thrown instanceof UndeclaredThrowableException wrapper
            ? wrapper.getUndeclaredThrowable()
            : thrown;
    if (cause instanceof ZigguratException explained) {
      return explained;
    }
    String kind = cause.getClass().getSimpleName();
    String says =
        Objects.requireNonNullElse(cause.getMessage(), kind).lines().findFirst().orElse(kind);
    if (cause instanceof OutOfMemoryError) {
      return new ZigguratException(
          "Bio-Formats ran out of memory on "
              + file
              + "; if the file is sound, export it in smaller parts or as a tiled OME-TIFF.",
          cause);
    }
    if (says.toLowerCase(Locale.ROOT).contains("jxrjava")
        || cause instanceof UnsatisfiedLinkError) {
      return new ZigguratException(
          "%s needs a native codec that Bio-Formats lacks for this processor (%s); convert it on an x86-64 computer."
              .formatted(file, says),
          cause);
    }
    if (cause instanceof LinkageError || kind.equals("MissingLibraryException")) {
      return new ZigguratException(
          "%s needs a part that the Bio-Formats at %s lacks (%s); run 'ziggurat plugins' to get another."
              .formatted(file, library.installation().location(), says),
          cause);
    }
    if (kind.equals("UnsupportedCompressionException")) {
      return ZigguratException.unsupported(file, "a codec (" + says + ")");
    }
    return new ZigguratException(
        "Bio-Formats cannot read %s (%s); the file may be damaged, so copy or export it again."
            .formatted(file, says),
        cause);
  }
}
