package org.ziggurat.convert.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.progress.JobControl;
import org.ziggurat.storage.LockFile;

/** The file that holds the lease of an output on a disk or a share. Its text is its tag. */
record DiskLease(Path file, LockFile lock, JobControl control) implements LeaseFile {
  @Override
  public Optional<Content> read() {
    try {
      String text = new String(Files.readAllBytes(file), UTF_8).strip();
      return Optional.of(new Content(text, text));
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  @Override
  public void writeIf(@Nullable String tag, String text) {
    // Written over in place, at one length, so that renewing needs no room on a full disk.
    byte[] line = text.concat(" ".repeat(Math.max(0, 127 - text.length())) + "\n").getBytes(UTF_8);
    try {
      if (tag == null) {
        Files.write(file, line, StandardOpenOption.CREATE_NEW);
      } else if (read().filter(now -> now.tag().equals(tag)).isPresent()) {
        Files.write(file, line, StandardOpenOption.WRITE);
      }
    } catch (FileAlreadyExistsException _) {
      // Another process was first.
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public void checkpoint() {
    control.checkpoint();
  }

  @Override
  public boolean isLockedHere() {
    return lock.isEnforced();
  }
}
