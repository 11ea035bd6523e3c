package org.ziggurat.app.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.Settings;

/** A file of properties that carries a version, and is replaced whole or not at all. */
public final class StoredFile {
  private static final String VERSION = "1";

  private final Path file;
  private final Background writer = new Background("store", Runnable::run);
  private final AtomicReference<@Nullable Properties> unwritten = new AtomicReference<>();

  public StoredFile(Path file) {
    this.file = file;
  }

  /** A file that is damaged, or of another version, is renamed and read as empty. */
  public Properties read() {
    Properties stored = new Properties();
    try {
      try (Reader in = Files.newBufferedReader(file)) {
        stored.load(in);
      }
      if (VERSION.equals(stored.getProperty("version"))) {
        return stored;
      }
    } catch (NoSuchFileException _) {
      return stored;
    } catch (IOException | IllegalArgumentException e) {
      AppLog.failure("Cannot read " + file, e);
    }
    try {
      Files.move(file, sibling(".unread"), StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      AppLog.failure("Cannot set aside " + file, e);
    }
    return new Properties();
  }

  /** Returns at once. Of the contents that are waiting, only the latest are written. */
  public void write(Properties contents) {
    contents.setProperty("version", VERSION);
    unwritten.set(contents);
    writer.run(() -> Optional.ofNullable(unwritten.getAndSet(null)).ifPresent(this::replace));
  }

  public CompletableFuture<Void> written() {
    return writer.drained();
  }

  private void replace(Properties contents) {
    Path part = sibling("." + ProcessHandle.current().pid() + ".part");
    try {
      StringWriter text = new StringWriter();
      contents.store(text, null);
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.write(part, text.toString().getBytes(UTF_8));
      try (FileChannel channel = FileChannel.open(part, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      AppLog.failure("Cannot write " + file, e);
    }
  }

  private Path sibling(String ending) {
    return file.resolveSibling(file.getFileName() + ending);
  }

  public static void putSettings(Properties into, String key, Settings settings) {
    List<String> arguments = settings.toArguments();
    for (int i = 0; i < arguments.size(); i++) {
      into.setProperty(key + "." + i, arguments.get(i));
    }
  }

  /** Leaves out, and reports, each setting that this version does not know. */
  public static Settings getSettings(
      Properties from, String key, Consumer<SettingsException> unknown) {
    List<String> arguments = new ArrayList<>();
    for (int i = 0; from.containsKey(key + "." + i); i++) {
      String argument = from.getProperty(key + "." + i, "");
      try {
        arguments.addAll(Settings.parse(List.of(argument)).toArguments());
      } catch (SettingsException e) {
        unknown.accept(e);
      }
    }
    return Settings.parse(arguments);
  }
}
