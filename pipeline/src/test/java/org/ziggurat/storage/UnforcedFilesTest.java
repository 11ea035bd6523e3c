package org.ziggurat.storage;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnforcedFilesTest {
  private interface Step {
    void run() throws IOException;
  }

  private int syncs;
  private Step duringFirstSync = () -> {};

  private final UnforcedFiles files =
      new UnforcedFiles(
          new UnforcedFiles.FileSystem() {
            @Override
            public void sync() throws IOException {
              if (++syncs == 1) {
                duringFirstSync.run();
              }
            }

            @Override
            public void close() {}
          });

  @Test
  void manyFilesShareOneSyncAndNoFileNeedsNone() throws IOException {
    for (int file = 0; file < 1000; file++) {
      files.add(0);
    }
    files.sync();
    files.sync();

    assertThat(syncs).isOne();
  }

  @Test
  void aFileThatArrivesDuringASyncGetsTheNext() throws IOException {
    duringFirstSync = () -> files.add(1);
    files.add(1);
    files.sync();
    files.sync();

    assertThat(syncs).isEqualTo(2);
  }

  @Test
  void aWriterThatIsFarAheadOfTheDiskWaitsForIt() throws IOException {
    files.add(UnforcedFiles.MOST_BYTES);
    assertThat(syncs).isZero();

    files.add(1);
    assertThat(syncs).isOne();
  }

  @Test
  void afterAFailedSyncNoneSucceeds() throws IOException {
    duringFirstSync =
        () -> {
          throw new IOException("lost");
        };
    files.add(1);

    assertThatThrownBy(files::sync).hasMessage("lost");
    assertThatThrownBy(files::sync).hasMessage("lost");
  }

  @ParameterizedTest
  @CsvSource({
    "5.8.0-63-generic, ext4, true",
    "5.14.0-427.el9.x86_64, xfs, true",
    "6.1.0, btrfs, true",
    "5.4.0-200-generic, ext4, false",
    "4.18.0-553.el8_10.x86_64, xfs, false",
    "6.1.0, cifs, false",
    "6.1.0, nfs4, false",
    "6.1.0, fuseblk, false",
    "unknown, ext4, false"
  })
  void onlyLocalDisksOfKernelsThatReportFailuresAreTrusted(
      String kernel, String type, boolean isTrusted) {
    assertThat(UnforcedFiles.isTrusted(kernel, type)).isEqualTo(isTrusted);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void onlySmallFilesAreLeftUnforcedAndOnlyWhileAFlushCoversMany(@TempDir Path root)
      throws IOException {
    assumeTrue(
        UnforcedFiles.isTrusted(System.getProperty("os.version"), Files.getFileStore(root).type()));
    try (Syncer syncer = new Syncer(root, true, false)) {
      for (int file = 0; file < Syncer.FEW_FILES; file++) {
        assertThat(syncer.unforcedFor(1)).isNull();
      }
      assertThat(syncer.unforcedFor(4 << 20)).isNull();
      requireNonNull(syncer.unforcedFor(1)).add(1);
      syncer.flush();

      assertThat(syncer.unforcedFor(1)).isNotNull();
      syncer.flush();

      assertThat(syncer.unforcedFor(1)).isNull();
    }
  }
}
