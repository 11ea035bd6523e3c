package org.ziggurat.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A failure whose message is a sentence naming the file, the cause and the way out. */
public class ZigguratException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ZigguratException(String sentence) {
    super(sentence);
  }

  public ZigguratException(String sentence, @Nullable Throwable cause) {
    super(sentence, cause);
  }

  /** The input breaks its format's rules; {@code what} is a clause: "tile 4 does not inflate". */
  public static ZigguratException damaged(Object file, String what) {
    return damaged(file, what, null);
  }

  public static ZigguratException damaged(Object file, String what, @Nullable Throwable cause) {
    return new ZigguratException(
        file + " is damaged or incomplete: " + what + "; copy or export it again.", cause);
  }

  /** A finished output is no longer as it was written; {@code what} is a clause. */
  public static ZigguratException damagedOutput(Object output, String what) {
    return new ZigguratException(
        output + " is damaged: " + what + "; restore it from a copy, or convert it again.");
  }

  /** The input is sound, but uses a {@code feature}, such as a codec, that Ziggurat lacks. */
  public static ZigguratException unsupported(Object file, String feature) {
    return new ZigguratException(
        file + " uses " + feature + ", which Ziggurat cannot read; export it as OME-TIFF first.");
  }

  public static ZigguratException unreadable(Object file, IOException cause) {
    return new ZigguratException(
        "Cannot read " + file + ": " + reason(cause) + "; check its path and permissions.", cause);
  }

  public static ZigguratException unwritable(Object file, IOException cause) {
    String sentence =
        "Cannot write "
            + file
            + ": "
            + reason(cause)
            + "; check the disk's free space and permissions, or choose another output.";
    // Java gives only the system's words for an error, not its number.
    boolean isFull = reason(cause).matches("(?is).*(no space left|not enough space|quota).*");
    return isFull ? new NoSpaceException(sentence, cause) : new ZigguratException(sentence, cause);
  }

  private static String reason(IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "there is no such file or folder";
          case AccessDeniedException _ -> "permission is denied";
          case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
          case FileSystemException other -> other.getReason();
          default -> cause.getMessage();
        };
    return reason == null ? cause.getClass().getSimpleName() : reason;
  }
}
