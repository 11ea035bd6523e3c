package org.ziggurat.format.volume;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.LongFunction;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.ziggurat.codec.gzip.GzipIndex;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/**
 * Where an array's bytes lie, or an equal share of them.
 *
 * @param start the byte of the file at which the encoding starts
 * @param skip how many decoded bytes come before the array's
 * @param isExact whether anything after the array's bytes shows that its stated shape is wrong
 */
public record StoredRun(
    StoragePath file, long start, RunEncoding encoding, long skip, boolean isExact) {
  private static final int BUFFER_BYTES = 64 << 10;

  /** For a server, from which each read takes a round trip. */
  private static final int REMOTE_BUFFER_BYTES = 4 << 20;

  /** A whole file, which may be compressed as a whole. */
  public static StoredRun of(Probe input) {
    return new StoredRun(input.file(), 0, RunEncoding.of(input.head()), 0, false);
  }

  /** The run that starts so many decoded bytes later. */
  public StoredRun after(long bytes) {
    return new StoredRun(file, start, encoding, skip + bytes, isExact);
  }

  /** The first bytes of a file, decoded if need be; nothing if it has fewer, or is damaged. */
  public static Optional<ByteBuffer> head(Probe input, int length) {
    StoredRun run = of(input);
    if (run.encoding == RunEncoding.RAW) {
      return Optional.of(input.head())
          .filter(head -> head.length() >= length)
          .map(head -> StandardCharsets.ISO_8859_1.encode(head.substring(0, length)));
    }
    try (StoredBytes stored = run.open()) {
      byte[] bytes = run.decode(stored).readNBytes(length);
      return bytes.length < length ? Optional.empty() : Optional.of(ByteBuffer.wrap(bytes));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** The run's first bytes, as a header holds them. The caller has bounded their number. */
  public ByteBuffer read(int length) {
    try (StoredBytes stored = open()) {
      InputStream in = decode(stored);
      in.skipNBytes(skip);
      byte[] bytes = in.readNBytes(length);
      if (bytes.length < length) {
        throw new EOFException();
      }
      return ByteBuffer.wrap(bytes);
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  /** How many bytes the encoding holds, with the skipped ones. This decodes all of them. */
  public long measure() {
    try (StoredBytes stored = open()) {
      return encoding == RunEncoding.RAW
          ? stored.size() - start
          : decode(stored).transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  /**
   * Checks that the file can hold so many of the array's bytes, and gives how much of it is read
   * for them.
   */
  long requireRoomFor(long bytes) {
    long size;
    try (StoredBytes stored = open()) {
      size = Math.max(0, stored.size() - start);
    }
    if (skip < 0
        || (double) skip + (double) bytes > Math.min((double) size * encoding.bestRatio, 0x1p62)) {
      throw ZigguratException.damaged(
          file, "it is too short for the " + bytes + " bytes of voxels that it should hold");
    }
    return encoding == RunEncoding.RAW ? bytes : size;
  }

  StoredBytes open() {
    try {
      return file.open();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  private InputStream decode(StoredBytes stored) throws IOException {
    return decode(stored, new GzipIndex(Long.MAX_VALUE), 0, VoxelType.UINT8, BUFFER_BYTES);
  }

  /** What a reader of the whole run fetches at once. */
  int bufferBytes() {
    return file.hasHighLatency() ? REMOTE_BUFFER_BYTES : BUFFER_BYTES;
  }

  /**
   * The decoded bytes. Closing them is not needed.
   *
   * @param from 0, or for gzip a place that the index knows
   * @param type that of the numbers, if they are text
   */
  InputStream decode(StoredBytes stored, GzipIndex index, long from, VoxelType type, int buffer)
      throws IOException {
    LongFunction<InputStream> at =
        offset -> new BufferedInputStream(new StoredBytesStream(stored, start + offset), buffer);
    return switch (encoding) {
      case RAW -> at.apply(0);
      case GZIP -> index.open(from, at);
      case BZIP2 -> new BZip2CompressorInputStream(at.apply(0), true);
      case TEXT -> WrittenNumbers.decimal(at.apply(0), type);
      case HEX -> WrittenNumbers.hexadecimal(at.apply(0));
    };
  }

  /** The sentence for what a stream from {@link #decode} has thrown. */
  ZigguratException damaged(IOException cause) {
    return ZigguratException.damaged(
        file,
        cause instanceof EOFException
            ? "it ends early"
            : "its " + encoding + " data cannot be decoded (" + cause.getMessage() + ")",
        cause);
  }
}
