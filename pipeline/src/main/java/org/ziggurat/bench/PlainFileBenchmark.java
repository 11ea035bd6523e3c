package org.ziggurat.bench;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.ziggurat.progress.JobControl;

/** The disk's plain sequential rate: one file, on one thread, with no format and no codec. */
final class PlainFileBenchmark {
  private static final int PIECE_BYTES = 4 << 20;

  private PlainFileBenchmark() {}

  static Measurement measure(Path file, TestImage image, JobControl control) throws IOException {
    long bytes = image.info().bytes();
    try (Arena arena = Arena.ofConfined();
        FileChannel channel =
            FileChannel.open(
                file,
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.WRITE,
                StandardOpenOption.READ)) {
      ByteBuffer piece =
          image.pool().asSlice(0, Math.min(PIECE_BYTES, image.pool().byteSize())).asByteBuffer();
      long start = System.nanoTime();
      for (long left = bytes; left > 0; ) {
        control.checkpoint();
        left -= channel.write(piece.clear().limit((int) Math.min(left, piece.capacity())));
      }
      channel.force(false);
      double writeRate = Measurement.rate(bytes, start);

      PageCache.evict(List.of(file));
      ByteBuffer buffer = arena.allocate(PIECE_BYTES).asByteBuffer();
      start = System.nanoTime();
      for (channel.position(0); channel.read(buffer.clear()) >= 0; ) {
        control.checkpoint();
      }
      return new Measurement(
          "One plain file", "none", writeRate, Measurement.rate(bytes, start), bytes, PIECE_BYTES);
    }
  }
}
