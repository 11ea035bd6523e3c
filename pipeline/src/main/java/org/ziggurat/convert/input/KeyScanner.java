package org.ziggurat.convert.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.VoxelFiles;

/**
 * Finds the slices or chunks that are in a local folder. A sparse array may have millions of keys
 * and few files, so its folders are listed, and the cost follows the files.
 */
public record KeyScanner(VoxelFiles files, Path folder, ObjLongConsumer<String> action) {
  /** Visits, in no order, each key that has a file, with its index. It may visit others too. */
  public void run() {
    if (files.indexOf().isPresent()) {
      files.keys().get().findFirst().ifPresent(firstKey -> list("", firstKey));
    } else {
      visitAll("");
    }
  }

  /** {@code rest} is the first key without as many folders as the prefix has. */
  private void list(String prefix, String rest) {
    int slash = rest.indexOf('/');
    String tail = slash < 0 ? "" : rest.substring(slash);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.resolve(prefix))) {
      for (Path entry : entries) {
        String key = prefix + entry.getFileName();
        // The chunks form a box, so a folder holds keys only if it holds this one.
        long index = files.indexOf().orElseThrow().applyAsLong(key + tail);
        if (index >= 0 && tail.isEmpty()) {
          action.accept(key, index);
        } else if (index >= 0) {
          list(key + "/", tail.substring(1));
        }
      }
    } catch (NoSuchFileException _) {
      // An absent folder holds no files.
    } catch (IOException _) {
      visitAll(prefix); // A folder that may not be listed may still let its files be opened.
    } catch (DirectoryIteratorException e) {
      throw ZigguratException.unreadable(folder.resolve(prefix), requireNonNull(e.getCause()));
    }
  }

  private void visitAll(String prefix) {
    AtomicLong next = new AtomicLong();
    files
        .keys()
        .get()
        .forEach(
            key -> {
              long index = next.getAndIncrement();
              if (key.startsWith(prefix)) {
                action.accept(key, index);
              }
            });
  }
}
