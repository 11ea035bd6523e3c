package org.ziggurat.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.convert.output.LocalOutput;
import org.ziggurat.convert.output.Output;
import org.ziggurat.convert.output.WorkFolder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;

class JoinTest {
  @TempDir Path folder;

  private static MemorySegment text(String text) {
    return MemorySegment.ofArray(text.getBytes(UTF_8));
  }

  @Test
  void twoAttemptsAtOneKeyDoNotDisturbEachOther() throws IOException {
    Path root = folder.resolve("out.zarr.partial");
    Path work = Files.createDirectories(WorkFolder.attempts(root, "invited"));
    Output output = new LocalOutput(StoragePath.of(folder.resolve("out.zarr")), Settings.DEFAULTS);
    try (Output.Stores winner = output.join("invited")) {
      Store.Appender kept = winner.output().append("0/c/0");
      kept.append(text("who"));
      winner.scratch().edit("spill").write(0, text("mine"));
      try (Output.Stores loser = output.join("invited")) {
        loser.output().append("0/c/0").append(text("half"));
        assertThat(loser.scratch().edit("spill").size()).isZero();
      }
      kept.append(text("le"));
      kept.finish();
      winner.output().put("0/c/1", text("put"));
      winner.output().flush();
    }
    assertThat(root.resolve("0/c/0")).hasContent("whole");
    assertThat(Folders.list(root.resolve("0/c"))).hasSize(2);
    assertThat(work).isEmptyDirectory();
  }

  @Test
  void anOutputThatNobodyClaimedCannotBeJoined() {
    assertThatThrownBy(
            () ->
                new LocalOutput(StoragePath.of(folder.resolve("out.zarr")), Settings.DEFAULTS)
                    .join("invited"))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContaining("does not find this conversion");
  }
}
