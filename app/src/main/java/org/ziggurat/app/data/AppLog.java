package org.ziggurat.app.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.ziggurat.error.ZigguratException;

/** The rolling log file. Any thread may write to it. */
public final class AppLog implements AutoCloseable {
  private static final Logger LOGGER = Logger.getLogger("org.ziggurat");
  private static final int FILE_BYTES = 1 << 20;
  private static final int FILES = 3;
  private static final int SHOWN_CHARACTERS = 40_000;

  private final Path folder;
  private final Optional<FileHandler> handler;

  /** Logs to files in a folder; or, if that cannot be written, to standard error. */
  public AppLog(Path folder) {
    this.folder = folder;
    handler = open(folder);
    handler.ifPresent(LOGGER::addHandler);
    LOGGER.setUseParentHandlers(handler.isEmpty());
  }

  public static void info(String message) {
    LOGGER.info(message);
  }

  public static void failure(String message, Throwable cause) {
    LOGGER.log(Level.WARNING, message, cause);
  }

  public Path file() {
    return folder.resolve("ziggurat-0.log");
  }

  /** The latest entries. This reads the file. */
  public String tail() {
    try {
      String text = new String(Files.readAllBytes(file()), UTF_8);
      int cut = text.length() - SHOWN_CHARACTERS;
      return cut <= 0 ? text : text.substring(text.indexOf('\n', cut) + 1);
    } catch (IOException e) {
      return String.valueOf(ZigguratException.unreadable(file(), e).getMessage());
    }
  }

  private static Optional<FileHandler> open(Path folder) {
    try {
      Files.createDirectories(folder);
      String pattern = folder.toString().replace("%", "%%") + "/ziggurat-%g.log";
      FileHandler handler = new FileHandler(pattern, FILE_BYTES, FILES, true);
      handler.setEncoding(UTF_8.name());
      handler.setFormatter(new Lines());
      return Optional.of(handler);
    } catch (IOException e) {
      failure("Cannot keep a log in " + folder, e);
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    handler.ifPresent(LOGGER::removeHandler);
    handler.ifPresent(FileHandler::close);
  }

  private static final class Lines extends Formatter {
    @Override
    public String format(LogRecord entry) {
      Instant time = Instant.ofEpochSecond(entry.getInstant().getEpochSecond());
      Throwable cause = entry.getThrown();
      return time + "  " + entry.getMessage() + "\n" + (cause == null ? "" : Problem.trace(cause));
    }
  }
}
