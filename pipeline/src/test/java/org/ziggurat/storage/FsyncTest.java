package org.ziggurat.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** macOS's way of syncing, which works on Linux too. */
@DisabledOnOs(OS.WINDOWS)
class FsyncTest {
  @TempDir Path folder;

  @Test
  void filesAndFoldersAreSentAndAMissingOneIsNot() throws IOException {
    assertThat(Fsync.send(Files.writeString(folder.resolve("a b"), "x")))
        .isEqualTo(Fsync.Result.SENT);
    assertThat(Fsync.send(folder)).isEqualTo(Fsync.Result.SENT);
    assertThat(Fsync.send(folder.resolve("absent"))).isEqualTo(Fsync.Result.NOT_OPENED);
  }

  @Test
  void aFileHasItsNameAfterAFlushThatForcesOnce() throws IOException {
    Path partial = Files.writeString(folder.resolve("0.partial"), "voxels");
    FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE);
    try (Syncer syncer = new Syncer(folder, true, true)) {
      syncer.settle(channel, partial, folder.resolve("0"));
      syncer.flush();
      assertThat(folder.resolve("0")).hasContent("voxels");
      assertThat(channel.isOpen()).isFalse();
    }
  }
}
