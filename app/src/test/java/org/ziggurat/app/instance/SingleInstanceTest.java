package org.ziggurat.app.instance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SingleInstanceTest {
  @TempDir Path data;
  private final List<List<String>> received = new CopyOnWriteArrayList<>();

  private Optional<SingleInstance> start(String... inputs) {
    return SingleInstance.claimOrHandOver(data, ":0", List.of(inputs));
  }

  private SingleInstance window() {
    SingleInstance window = start().orElseThrow();
    window.serve(received::add);
    return window;
  }

  @Test
  void secondStartHandsOverItsInputsWithPathsMadeAbsolute() {
    try (SingleInstance _ = window()) {
      assertThat(start("célula 1.tif", "sample:cells", "s3://bucket/a.zarr")).isEmpty();
      assertThat(start()).isEmpty();
    }
    String file = Path.of("célula 1.tif").toAbsolutePath().toString();
    assertThat(received)
        .containsExactly(List.of(file, "sample:cells", "s3://bucket/a.zarr"), List.of());
  }

  @Test
  void socketLeftByAnEarlierWindowIsTakenOver() {
    window().close();
    try (SingleInstance _ = window()) {
      assertThat(start("sample:cells")).isEmpty();
    }
    assertThat(received).hasSize(1);
  }

  @Test
  void anotherDisplayGetsItsOwnWindow() {
    try (SingleInstance _ = window();
        SingleInstance _ =
            SingleInstance.claimOrHandOver(data, ":1", List.of("a.tif")).orElseThrow()) {
      assertThat(received).isEmpty();
    }
  }

  @Test
  void windowThatNeverAnswersDoesNotSwallowTheFiles() {
    try (SingleInstance _ = start().orElseThrow()) {
      assertThat(
              SingleInstance.claimOrHandOver(data, ":0", List.of("a.tif"), Duration.ofMillis(50)))
          .isPresent();
    }
  }

  @Test
  void folderTooDeepForSocketsStillGivesWindows() {
    Path deep = data.resolve("d".repeat(120));
    assertThat(SingleInstance.claimOrHandOver(deep, ":0", List.of())).isPresent();
    assertThat(SingleInstance.claimOrHandOver(deep, ":0", List.of())).isPresent();
  }

  @Test
  void messageOfAnotherVersionIsRefusedAndTheNextIsServed() throws IOException {
    try (SingleInstance _ = window();
        Stream<Path> files = Files.list(data.resolve("run"))) {
      Path socket = files.filter(file -> !file.toString().endsWith(".lock")).findAny().get();
      try (SocketChannel caller = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
        caller.write(ByteBuffer.allocate(8).putInt(0, 2));
        assertThat(caller.read(ByteBuffer.allocate(1))).isEqualTo(-1);
      }
      assertThat(start("sample:cells")).isEmpty();
    }
    assertThat(received).containsExactly(List.of("sample:cells"));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheUserCanReachTheSocket() throws IOException {
    try (SingleInstance _ = window()) {
      assertThat(Files.getPosixFilePermissions(data.resolve("run")))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }
  }
}
