package org.ziggurat.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SharedChannelTest {
  private static final int PIECE = 1 << 14;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void threadsWriteAndReadTheirOwnPartsUntilItIsClosed(FileRules rules) throws Exception {
    Path file = folder.resolve("shard");
    SharedChannel channel =
        new SharedChannel(rules, FileChannel.open(file, CREATE, READ, WRITE), file, READ, WRITE);
    List<Callable<byte[]>> tasks = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      int index = i;
      tasks.add(
          () -> {
            channel.write((long) index * PIECE, MemorySegment.ofArray(piece(index)));
            MemorySegment back = MemorySegment.ofArray(new byte[PIECE]);
            channel.read((long) index * PIECE, back);
            return back.toArray(JAVA_BYTE);
          });
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
      List<Future<byte[]>> results = threads.invokeAll(tasks);
      for (int i = 0; i < results.size(); i++) {
        assertThat(results.get(i).get()).isEqualTo(piece(i));
      }
    }
    MemorySegment last = MemorySegment.ofArray(new byte[10]);
    assertThat(channel.read(200L * PIECE - 3, last)).isEqualTo(3);
    channel.close();
    assertThatThrownBy(() -> channel.read(0, last)).isInstanceOf(ClosedChannelException.class);
  }

  private static byte[] piece(int index) {
    byte[] bytes = new byte[PIECE];
    Arrays.fill(bytes, (byte) index);
    return bytes;
  }
}
