package org.ziggurat.storage.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.FaultyProxy;
import org.ziggurat.testing.FaultyProxy.Fault;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.S3Server;
import org.ziggurat.testing.Voxels;

/** A server that fails in the middle of a conversion, and stays so. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OutageTest extends RemoteFixture {
  /** So long that only cancelling can end a test's wait. */
  private static final String AN_HOUR = "3600000";

  /** Three tasks. */
  private final Block large = Voxels.random(new Coords(3, 1, 16, 1024, 512), VoxelType.UINT16, 4);

  /** Fails every request from the first that holds some text, at which it runs a step. */
  private static Function<String, Fault> outageFrom(String text, Fault fault, Runnable atStart) {
    AtomicBoolean isDown = new AtomicBoolean();
    return line -> {
      if (line.contains(text)) {
        atStart.run();
        isDown.set(true);
      }
      return isDown.get() ? fault : Fault.NONE;
    };
  }

  private static void awaitAJournalledTask(S3Server server) {
    while (server.keys().stream().filter(key -> key.contains("/journal/")).count() < 2) {
      Thread.onSpinWait();
    }
  }

  private void assertResumes(S3Server server) {
    assertThat(server.get("a.zarr/zarr.json")).isNull();
    System.setProperty(TIMEOUT, "1000"); // A lease that was left behind is waited out.
    Settings resume = server.settings().with(Options.RESUME, true);
    assertThat(write(large, server.url("a.zarr"), resume).sourceBytesRead())
        .isLessThan(large.voxels().byteSize());
    Voxels.assertSame(server.oracle("a.zarr").read("0", large.type()), large);
    assertThat(server.unfinishedUploads()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"STALL", "ERROR"})
  void cancellingEndsTheWaitForAnOutputWhichThenResumes(Fault fault) throws IOException {
    System.setProperty(TIMEOUT, AN_HOUR);
    S3Server server = S3Server.newFolder();
    try (FaultyProxy proxy = new FaultyProxy(server.endpoint());
        Conversion conversion =
            prepare(large, server.url("a.zarr"), S3Server.settingsFor(proxy.endpoint()))) {
      proxy.following(
          outageFrom(
              "/0/c/2/",
              fault,
              () -> {
                awaitAJournalledTask(server);
                conversion.cancel();
              }));
      assertThatThrownBy(conversion::run).isInstanceOf(CancelledException.class);
    }
    assertThat(server.keys()).anyMatch(key -> key.endsWith("/lock"));
    assertResumes(server);
  }

  @Test
  void cancellingWhileTheServerAnswersLeavesNoUploadAndNoLease() {
    S3Server server = S3Server.newFolder();
    try (Conversion conversion = prepare(large, server.url("a.zarr"), server.settings())) {
      conversion.onChunk((_, _, _) -> conversion.cancel());
      assertThatThrownBy(conversion::run).isInstanceOf(CancelledException.class);
    }
    assertThat(server.keys()).noneMatch(key -> key.endsWith("/lock"));
    assertThat(server.unfinishedUploads()).isEmpty();
  }

  @Test
  void aReplacementIsSeenThroughThoughItIsCancelledAndACopyIsSlow() throws IOException {
    S3Server server = S3Server.newFolder();
    String output = server.url("a.zarr");
    write(image, output, server.settings());
    try (FaultyProxy proxy = new FaultyProxy(server.endpoint());
        Conversion conversion =
            prepare(
                large,
                output,
                S3Server.settingsFor(proxy.endpoint()).with(Options.OVERWRITE, true))) {
      AtomicBoolean isFirstCopy = new AtomicBoolean(true);
      proxy.following(
          line -> {
            if (line.contains("/a.zarr/0/c/") && isFirstCopy.getAndSet(false)) {
              conversion.cancel();
              new CompletableFuture<Void>().completeOnTimeout(null, 3, TimeUnit.SECONDS).join();
            }
            return Fault.NONE;
          });
      conversion.run();
      assertThat(isFirstCopy).isFalse();
    }
    Voxels.assertSame(server.oracle("a.zarr").read("0", large.type()), large);
    assertThat(server.keys()).noneMatch(key -> key.contains(".partial"));
  }

  @ParameterizedTest
  @CsvSource({"STALL, does not answer", "ERROR, status 500"})
  void anOutputThatFailsIsAnErrorAndResumes(Fault fault, String words) throws IOException {
    S3Server server = S3Server.newFolder();
    write(image, server.url("warm.zarr"), server.settings()); // Loading classes takes a while.
    System.setProperty(TIMEOUT, "700");
    try (FaultyProxy proxy = new FaultyProxy(server.endpoint())) {
      proxy.following(outageFrom("/0/c/2/", fault, () -> awaitAJournalledTask(server)));
      assertFails(
          () -> write(large, server.url("a.zarr"), S3Server.settingsFor(proxy.endpoint())),
          "a.zarr",
          words);
    }
    assertResumes(server);
  }

  @ParameterizedTest
  @EnumSource(names = {"STALL", "STALL_IN_BODY", "SLOW_DOWN"})
  void cancellingEndsTheWaitForAnInput(Fault fault) throws IOException {
    System.setProperty(TIMEOUT, AN_HOUR);
    local("a.zarr");
    Path output = folder.resolve("out.zarr");
    try (FileServer server = new FileServer(folder);
        FaultyProxy proxy = new FaultyProxy(server.endpoint())) {
      Job job = new Job(proxy.endpoint() + "/a.zarr", output.toString(), options("--resume"));
      try (Conversion conversion = Conversion.prepare(job)) {
        proxy.following(outageFrom("/0/c/", fault, conversion::cancel));
        assertThatThrownBy(conversion::run).isInstanceOf(CancelledException.class);
      }
      assertThat(output.resolve("zarr.json")).doesNotExist();
      proxy.following(_ -> Fault.NONE);
      Ziggurat.convert(job);
    }
    Voxels.assertSame(read(output.toString(), Settings.DEFAULTS), image);
  }

  @Test
  void cancellingEndsTheWaitOfAVerification() throws IOException {
    System.setProperty(TIMEOUT, AN_HOUR);
    local("a.zarr");
    try (FileServer server = new FileServer(folder);
        FaultyProxy proxy = new FaultyProxy(server.endpoint());
        Verification check =
            Verification.againstReceipt(proxy.endpoint() + "/a.zarr", Settings.DEFAULTS)) {
      proxy.following(outageFrom("/0/c/", Fault.STALL, check::cancel));
      assertThatThrownBy(check::run).isInstanceOf(CancelledException.class);
    }
  }

  @Test
  void anInputThatFailsIsAnError() throws IOException {
    local("a.zarr");
    Path output = folder.resolve("out.zarr");
    System.setProperty(TIMEOUT, "700");
    try (FileServer server = new FileServer(folder);
        FaultyProxy proxy = new FaultyProxy(server.endpoint());
        Conversion conversion =
            Conversion.prepare(
                new Job(proxy.endpoint() + "/a.zarr", output.toString(), Settings.DEFAULTS))) {
      proxy.following(outageFrom("/0/c/0/1/", Fault.STALL_IN_BODY, () -> {}));
      assertFails(conversion::run, "a.zarr/0/c/", "does not answer");
    }
    assertThat(output.resolve("zarr.json")).doesNotExist();
  }
}
