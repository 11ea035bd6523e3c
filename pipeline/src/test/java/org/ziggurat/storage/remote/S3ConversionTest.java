package org.ziggurat.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelType;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.FaultyProxy;
import org.ziggurat.testing.FaultyProxy.Fault;
import org.ziggurat.testing.S3Server;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;
import org.ziggurat.testing.ZarrOracle;
import org.ziggurat.util.Url;

/** Conversions to and from a real server, behind a proxy. */
@Timeout(180)
class S3ConversionTest extends RemoteFixture {
  private S3Server server;
  private FaultyProxy proxy;
  private Settings access;

  @BeforeEach
  void start() throws IOException {
    server = S3Server.newFolder();
    proxy = new FaultyProxy(server.endpoint());
    access = S3Server.settingsFor(proxy.endpoint());
  }

  @AfterEach
  void stop() throws IOException {
    if (proxy != null) {
      proxy.close();
    }
  }

  private Settings with(String... arguments) {
    return access.withAll(options(arguments));
  }

  private void assertNoLitter() {
    assertThat(server.keys())
        .noneMatch(key -> key.contains(Folders.WORK) || key.contains(".partial"));
    assertThat(server.unfinishedUploads()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "a b+é.zarr, ome-zarr-0.5",
    "a.zarr, ome-zarr-0.4",
    "a.n5, n5",
    "a.n5, bdv-n5",
    "a.sdata.zarr, spatialdata"
  })
  void anOutputEqualsTheLocalOneThoughOneRequestInTenFails(String name, String format)
      throws IOException {
    String[] arguments = {"--format=" + format, "--chunks=8,64,128", "--levels=4", "--threads=1"};
    local(name, arguments);
    proxy.failingOneIn(10);
    write(image, server.url(name), with(arguments));
    try (Stream<Path> walk = Files.walk(folder)) {
      List<String> files =
          walk.filter(Files::isRegularFile)
              .map(file -> folder.relativize(file).toString())
              .toList();
      assertThat(server.keys()).containsExactlyInAnyOrderElementsOf(files);
      for (String file : files) {
        assertThat(server.get(file)).as(file).isEqualTo(Files.readAllBytes(folder.resolve(file)));
      }
    }
    assertNoLitter();
    Voxels.assertSame(read(server.url(name), access), image);
    try (Verification check = Verification.againstReceipt(server.url(name), access)) {
      check.run();
    }
    assertThat(proxy.faults()).isPositive();
  }

  @Test
  void shardsGoUpInPartsWithinTheBudget() {
    Block large = Voxels.random(Coords.zyx(20, 700, 700), VoxelType.UINT16, 2);
    proxy.failingOneIn(10);
    try (Conversion conversion =
        prepare(large, server.url("a.zarr"), with("--memory=48m", "--chunks=8,128,128"))) {
      Progress done = conversion.run();
      assertThat(done.peakMemoryBytes())
          .isBetween(12L << 20, conversion.plan().costs().memoryBytes());
      assertThat(conversion.plan().costs().memoryBytes()).isLessThanOrEqualTo(48L << 20);
      SmallTasks.assertPyramid(
          server.oracle("a.zarr"), large, conversion.plan().pyramids().getFirst());
    }
    assertThat(proxy.requests()).anyMatch(line -> line.contains("partNumber=3"));
    assertNoLitter();
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.ome.tif", "in.zarr", "in.n5"})
  void aOneLevelSourceIsReadOnce(String name) throws IOException {
    Path source = folder.resolve(name);
    Block large = Voxels.random(Coords.zyx(12, 1024, 512), VoxelType.UINT16, 3);
    write(large, source.toString(), options("--levels=1", "--no-sync"));
    String input = server.upload(source);
    long size =
        server.keys().stream().mapToLong(key -> requireNonNull(server.get(key)).length).sum();
    Path output = folder.resolve("out.zarr");
    Progress done = Ziggurat.convert(new Job(input, output.toString(), with("--no-sync")));
    assertThat(done.sourceBytesRead()).isCloseTo(size, within(size / 50));
    assertThat(proxy.bytesServed()).isCloseTo(size, within(size / 50));
    Voxels.assertSame(ZarrOracle.of(output).read("0", large.type()), large);
  }

  @Test
  void aSourceThatChangesDuringAConversionFailsIt() throws IOException {
    String input = server.upload(local("in.zarr", "--shards=none"));
    try (Conversion conversion =
        Conversion.prepare(new Job(input, server.url("out.zarr"), access))) {
      conversion.onChunk((_, _, _) -> server.put("in.zarr/0/c/9/0/0/0/0", new byte[1]));
      assertFails(conversion::run, "changed while");
    }
    assertThat(server.get("out.zarr/zarr.json")).isNull();
  }

  @Test
  void aChunkThatIsDeniedIsNotBackground() throws IOException {
    String input = server.upload(local("in.zarr"));
    proxy.following(line -> line.endsWith("c/0/1/0/0/0") ? Fault.DENY : Fault.NONE);
    assertFails(() -> read(input, access), "c/0/1/0/0/0", "access is denied");
  }

  /** Three tasks, of which the last cannot be stored. */
  private Block stopHalfWay(Settings settings) {
    Block large = Voxels.random(new Coords(3, 1, 16, 1024, 512), VoxelType.UINT16, 4);
    proxy.following(
        line -> {
          if (!line.contains("/0/c/2/")) {
            return Fault.NONE;
          }
          while (server.keys().stream().filter(key -> key.contains("/journal/")).count() < 2) {
            Thread.onSpinWait();
          }
          return Fault.DENY;
        });
    assertFails(() -> write(large, server.url("a.zarr"), settings), "0/c/2/", "access is denied");
    proxy.following(_ -> Fault.NONE);
    return large;
  }

  @Test
  void aFailedConversionLooksUnfinishedAndResumes() {
    Block large = stopHalfWay(access);
    assertThat(server.unfinishedUploads()).isEmpty();
    assertThat(server.get("a.zarr/zarr.json")).isNull();
    assertFails(() -> read(server.url("a.zarr"), access), "unfinished");
    assertFails(() -> write(large, server.url("a.zarr"), access), "add --resume");
    assertFails(
        () -> write(large, server.url("a.zarr"), with("--resume", "--levels=1")),
        "settings have changed");

    server.leaveUpload("a.zarr/0/c/2/0/0/0/0");
    Progress rest = write(large, server.url("a.zarr"), with("--resume"));
    assertThat(rest.sourceBytesRead()).isLessThan(large.voxels().byteSize());
    Voxels.assertSame(server.oracle("a.zarr").read("0", large.type()), large);
    assertNoLitter();
    assertThat(write(large, server.url("a.zarr"), with("--resume")).bytesWritten()).isZero();
  }

  @Test
  void anEarlierOutputStaysUntilItsReplacementIsWhole() {
    write(image, server.url("a.zarr"), with("--format=ome-zarr-0.4"));
    assertFails(() -> write(image, server.url("a.zarr"), access), "add --overwrite");
    Block large = stopHalfWay(with("--overwrite"));
    Voxels.assertSame(read(server.url("a.zarr"), access), image);

    write(large, server.url("a.zarr"), with("--resume"));
    Voxels.assertSame(server.oracle("a.zarr").read("0", large.type()), large);
    assertThat(server.keys()).noneMatch(key -> key.contains("/.z"));
    assertNoLitter();
  }

  @Test
  void aReplacementThatIsStoppedAtAnyRequestIsNeverAWrongImageAndResumes() {
    Block other = Voxels.random(Coords.zyx(1, 40, 40), VoxelType.UINT8, 5);
    Block first = Voxels.random(Coords.zyx(1, 40, 40), VoxelType.UINT8, 6);
    for (int allowed = 0; ; allowed++) {
      String output = server.url(allowed + ".zarr");
      write(first, output, server.settings().withAll(options("--compression=gzip")));
      AtomicInteger left = new AtomicInteger(allowed);
      proxy.following(
          line ->
              !line.startsWith("GET") && !line.endsWith("/lock") && left.getAndDecrement() == 0
                  ? Fault.DENY
                  : Fault.NONE);
      System.setProperty(TIMEOUT, "3000");
      Throwable failure = catchThrowable(() -> write(other, output, with("--overwrite")));
      if (failure == null) {
        assertThat(allowed).isGreaterThan(10);
        break;
      }
      if (server.get(allowed + ".zarr/zarr.json") != null) {
        MemorySegment seen = read(output, server.settings()).voxels();
        assertThat(seen.mismatch(first.voxels()) < 0 || seen.mismatch(other.voxels()) < 0).isTrue();
      }

      write(other, output, with("--resume", "--overwrite"));
      Voxels.assertSame(read(output, server.settings()), other);
      assertNoLitter();
    }
  }

  @Test
  void nothingButAnEarlierOutputIsReplaced() throws IOException {
    server.put("mine.zarr/notes.txt", new byte[1]);
    server.put("file.zarr", new byte[1]);
    String input = server.upload(local("in.zarr"));
    List<String> before = server.keys();
    assertFails(() -> write(image, server.url("mine.zarr"), with("--overwrite")), "never replaces");
    assertFails(() -> write(image, server.url("file.zarr"), with("--overwrite")), "never replaces");
    assertFails(
        () -> Ziggurat.convert(new Job(input, input, with("--overwrite"))), "holds the input");
    assertFails(() -> write(image, server.url("a.ome.tif"), access), "write it to a disk");
    assertFails(() -> write(image, "s3://tests/", access), "whole bucket");
    assertThat(server.keys()).isEqualTo(before);
  }

  @Test
  void aSpatialDataStoreGetsFurtherElements() {
    String store = server.url("a.sdata.zarr");
    write(image, store, with("--element=one"));
    write(image, store, with("--element=two"));
    assertFails(() -> write(image, store, with("--element=two")), "add --overwrite");
    write(image, store, with("--element=two", "--overwrite", "--levels=1"));
    assertThat(
            server
                .oracle("a.sdata.zarr")
                .json("zarr.json")
                .get("consolidated_metadata")
                .get("metadata")
                .keys())
        .contains("images/one/0", "images/two/0");
    try (Dataset dataset = Ziggurat.open(store, access)) {
      assertThat(dataset.series()).hasSize(2);
      dataset.series().forEach(series -> Voxels.assertSame(Voxels.readAll(series.image()), image));
    }
    assertNoLitter();
  }

  private void stopAt(String method, String ending, Runnable conversion) {
    proxy.following(
        line -> line.startsWith(method) && line.endsWith(ending) ? Fault.DENY : Fault.NONE);
    assertFails(conversion, "access is denied");
    proxy.following(_ -> Fault.NONE);
  }

  @Test
  void anAdditionNeverResumesAsAReplacement() {
    String store = server.url("a.sdata.zarr");
    write(image, store, with("--element=one"));
    stopAt(
        "PUT",
        "a.sdata.zarr/images/two/zarr.json",
        () -> write(image, store, with("--element=two")));
    List<String> before = server.keys();

    Runnable resume = () -> write(image, store, with("--element=two", "--resume"));
    proxy.following(line -> line.endsWith("a.sdata.zarr/zarr.json") ? Fault.DENY : Fault.NONE);
    assertFails(resume, "was being added to");
    assertThat(server.keys()).isEqualTo(before);

    proxy.following(_ -> Fault.NONE);
    resume.run();
    try (Dataset dataset = Ziggurat.open(store, access)) {
      assertThat(dataset.series()).hasSize(2);
      dataset.series().forEach(series -> Voxels.assertSame(Voxels.readAll(series.image()), image));
    }
    assertNoLitter();
  }

  @Test
  void aResumedCopyDeletesNothingAndMixesWithNoOtherImage() {
    String output = server.url("a.zarr");
    write(image, output, with("--compression=gzip"));
    stopAt("PUT", "a.zarr/zarr.json", () -> write(image, output, with("--overwrite")));
    server.put("a.zarr/notes.txt", new byte[1]);
    server.put("a.zarr/.zattrs", "{}".getBytes(UTF_8));
    assertFails(() -> write(image, output, with("--resume")), "another image");

    server.delete("a.zarr/.zattrs");
    write(image, output, with("--resume"));
    assertThat(server.keys()).contains("a.zarr/notes.txt");
    Voxels.assertSame(read(output, access), image);
    assertNoLitter();
  }

  @Test
  void aChunkThatArrivesBeforeTheFirstStampIsRead() throws IOException {
    server.put("in.zarr/.zarray", new byte[1]);
    ServerPath path =
        (ServerPath) ServerPath.of(Url.parse(server.url("in.zarr")).orElseThrow(), access);
    assertThat(path.open("0.0")).isEmpty();
    assertThat(path.isFolder("")).isTrue();
    assertThat(path.open("0.1")).isEmpty();
    server.put("in.zarr/0.0", new byte[1]);
    server.put("in.zarr/0.1", new byte[1]);
    path.forgetAbsences();
    assertThat(path.open("0.0")).isPresent();
    assertThat(path.open("0.1")).isPresent();
  }

  @Test
  void anOutputIsNotReplacedFromItsOwnWebAddress() throws IOException {
    S3Server open = S3Server.newFolderIn("public");
    String output = open.upload(local("a.zarr"));
    String address = output.replace("s3:/", open.endpoint().toString());
    for (String input : List.of(address, address + "/0")) {
      assertFails(
          () -> Ziggurat.convert(new Job(input, output, with("--overwrite", "--crop=z=0:1"))),
          "holds the input");
    }
    Voxels.assertSame(read(output, access), image);

    String namesake = output.replace("s3://public/", "s3://tests/");
    write(image, namesake, with("--levels=1", "--crop=z=0:1"));
    Ziggurat.convert(new Job(address, namesake, with("--overwrite")));
    Voxels.assertSame(read(namesake, access), image);
  }

  /** Chunks are made while a new output is still being claimed. */
  private void awaitTheClaim() {
    while (server.keys().stream().noneMatch(key -> key.contains("/journal/"))) {
      Thread.onSpinWait();
    }
  }

  @Test
  void aSecondWriterIsRefusedWhileTheFirstLives() {
    System.setProperty(TIMEOUT, "3000");
    AtomicBoolean tried = new AtomicBoolean();
    try (Conversion first = prepare(image, server.url("a.zarr"), access)) {
      first.onChunk(
          (_, _, _) -> {
            if (!tried.getAndSet(true)) {
              awaitTheClaim();
              assertFails(
                  () -> write(image, server.url("a.zarr"), with("--overwrite")),
                  "Another conversion");
            }
          });
      first.run();
    }
    Voxels.assertSame(server.oracle("a.zarr").read("0", image.type()), image);
  }

  @Test
  void aFolderThatIsFilledWhileItIsClaimedIsLeftAlone() {
    proxy.following(
        line -> {
          if (line.startsWith("PUT") && line.endsWith("/lock")) {
            server.put("a.zarr/0/c/0/0/0/0/0", new byte[] {7});
          }
          return Fault.NONE;
        });
    assertFails(() -> write(image, server.url("a.zarr"), access), "Another conversion");
    assertThat(server.keys()).containsExactly("a.zarr/0/c/0/0/0/0/0");
    assertThat(server.get("a.zarr/0/c/0/0/0/0/0")).containsExactly(7);
  }

  @Test
  void residuesOutliveAJournalThatLacksTheirReaders() {
    try (Arena arena = Arena.ofShared()) {
      Box box = Box.of(Coords.zyx(130, 1030, 1024)); // Just enough for two stages.
      MemorySegment ones = arena.allocate(2 * box.volume()).fill((byte) 1);
      loseTheLastRecordAndResume(new Block(box, VoxelType.UINT16, ones));
    }
  }

  private void loseTheLastRecordAndResume(Block wide) {
    Settings settings = with("--resume");
    AtomicBoolean isLate = new AtomicBoolean();
    proxy.following(
        line -> {
          isLate.compareAndSet(false, line.contains("/a.zarr/3/c/"));
          return isLate.get() && line.contains("/journal/") ? Fault.DENY : Fault.NONE;
        });
    assertFails(() -> write(wide, server.url("a.zarr"), settings), "access is denied");
    assertThat(server.keys()).anyMatch(key -> key.contains("/residues/"));
    assertFails(() -> read(server.url("a.zarr"), access), "unfinished");

    proxy.following(_ -> Fault.NONE);
    write(wide, server.url("a.zarr"), settings);
    try (Verification check = Verification.againstReceipt(server.url("a.zarr"), access)) {
      check.run();
    }
    assertNoLitter();
  }

  @Test
  void aLogBesideASourceIsNoChange() throws IOException {
    String input = server.upload(local("in.zarr", "--shards=none"));
    try (Conversion conversion =
        Conversion.prepare(new Job(input, server.url("out.zarr"), access))) {
      conversion.onChunk((_, _, _) -> server.put("in.zarr/0/copy.log", new byte[1]));
      conversion.run();
    }
    Voxels.assertSame(read(server.url("out.zarr"), access), image);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tables/areas/zarr.json", "0/c/0/notes.txt"})
  void whatWasAddedToAnOutputIsNeverDeleted(String key) {
    write(image, server.url("a.zarr"), access);
    server.put("a.zarr/" + key, new byte[1]);
    List<String> before = server.keys();
    assertFails(
        () -> write(image, server.url("a.zarr"), with("--overwrite")),
        key.replace("/areas/zarr.json", ""));
    assertThat(server.keys()).isEqualTo(before);
  }

  @Test
  void aRestartAndAResumedReplacementSpareOthersFiles() {
    stopAt("PUT", "a.zarr/zarr.json", () -> write(image, server.url("a.zarr"), access));
    server.put("a.zarr/notes.txt", new byte[1]);
    assertFails(() -> write(image, server.url("a.zarr"), with("--overwrite")), "notes.txt");
    server.delete("a.zarr/notes.txt");
    write(image, server.url("a.zarr"), with("--resume"));

    stopAt("POST", "?delete", () -> write(image, server.url("a.zarr"), with("--overwrite")));
    server.put("a.zarr/notes.txt", new byte[1]);
    assertFails(() -> write(image, server.url("a.zarr"), with("--resume")), "notes.txt");
    assertThat(server.get("a.zarr/notes.txt")).isNotNull();
  }

  @Test
  void resumingWritesLostChunksAgain() {
    stopAt("PUT", "a.zarr/zarr.json", () -> write(image, server.url("a.zarr"), access));
    server.delete("a.zarr/0/c/0/0/0/0/0");
    write(image, server.url("a.zarr"), with("--resume"));
    Voxels.assertSame(read(server.url("a.zarr"), access), image);
  }

  /** The next conversion has voxels where the late chunk belongs, or only background. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChunkThatLandsAfterItsLeaseWasLostChangesNothing(boolean isBackground) {
    System.setProperty(TIMEOUT, "2000");
    proxy.following(
        line ->
            line.startsWith("PUT") && line.endsWith("/0/c/0/0/0/0/0") ? Fault.HOLD : Fault.NONE);
    assertFails(() -> write(image, server.url("a.zarr"), access), "access is denied");
    proxy.following(_ -> Fault.NONE);
    stopAt("PUT", "a.zarr/zarr.json", () -> write(image, server.url("a.zarr"), access));
    server.put("a.zarr/.ziggurat/lock", "ziggurat-lease-1 gone elsewhere 1 7".getBytes(UTF_8));

    Block next =
        isBackground
            ? Voxels.zeros(image.box(), image.type())
            : Voxels.random(image.box().shape(), image.type(), 2);
    write(next, server.url("a.zarr"), with("--overwrite"));
    assertThat(proxy.deliverHeld()).isPositive();

    Voxels.assertSame(read(server.url("a.zarr"), access), next);
  }

  @Test
  void aLeaseThatStandsStillIsTakenOver() {
    System.setProperty(TIMEOUT, "2000");
    server.put("a.zarr/.ziggurat/lock", "ziggurat-lease-1 gone elsewhere 1 7".getBytes(UTF_8));
    write(image, server.url("a.zarr"), with("--resume"));
    assertNoLitter();
  }

  @Test
  void litterInTheWorkFolderDoesNotCostAFinishedOutput() {
    write(image, server.url("a.zarr"), access);
    server.put("a.zarr/.ziggurat/residues/0-3/0/7", new byte[1]);
    assertThat(write(image, server.url("a.zarr"), with("--resume")).bytesWritten()).isZero();
    assertNoLitter();
  }

  @Test
  void aWriterThatHasLostItsLeaseStops() {
    System.setProperty(TIMEOUT, "2000");
    byte[] theirs = "ziggurat-lease-1 thief elsewhere 1 7".getBytes(UTF_8);
    AtomicBoolean stolen = new AtomicBoolean();
    try (Conversion conversion = prepare(image, server.url("a.zarr"), with("--threads=1"))) {
      conversion.onChunk(
          (_, _, _) -> {
            if (!stolen.getAndSet(true)) {
              awaitTheClaim();
              server.put("a.zarr/.ziggurat/lock", theirs);
              for (long end = System.nanoTime() + 1_100_000_000; System.nanoTime() < end; ) {
                LockSupport.parkNanos(end - System.nanoTime());
              }
            }
          });
      assertFails(conversion::run, "taken over");
    }
    assertThat(server.get("a.zarr/zarr.json")).isNull();
    assertThat(server.get("a.zarr/.ziggurat/lock")).isEqualTo(theirs);
  }

  @Test
  void aWrongBucketDeniedAccessAndADeadEndpointAreEachNamed() throws IOException {
    assertFails(
        () -> write(image, "s3://no-such-bucket/a.zarr", access),
        "no bucket called no-such-bucket");
    assertFails(
        () -> read("s3://no-such-bucket/a.zarr", access), "no bucket called no-such-bucket");
    assertFails(() -> read(server.url("absent.zarr"), access), "no such file");
    assertFails(
        () -> write(image, server.url("a.zarr"), with("--s3-anonymous")), "access is denied");
    assertFails(() -> read(server.url("a.zarr"), with("--s3-anonymous")), "access is denied");
    assertFails(() -> read(server.url("a.zarr"), with("--s3-profile=absent")), "no AWS profile");
    proxy.close();
    assertFails(() -> write(image, server.url("a.zarr"), access), "cannot be reached");
  }

  @Test
  void aProfileGivesTheKeysAndAPublicBucketNeedsNone() throws IOException {
    S3Server open = S3Server.newFolderIn("public");
    String input = open.upload(local("in.zarr"));
    Voxels.assertSame(read(input, with("--s3-anonymous")), image);

    String profile = "[%s]\naws_access_key_id=" + S3Server.KEY_ID + "\naws_secret_access_key=%s\n";
    Path file =
        Files.writeString(
            folder.resolve("keys"),
            String.join(
                "",
                profile.replace("[%s]", "[right]").replace("%s", S3Server.SECRET),
                profile.replace("[%s]", "[wrong]").replace("%s", "hush")));
    System.setProperty("aws.sharedCredentialsFile", file.toString());
    try {
      write(image, server.url("a.zarr"), with("--s3-profile=right"));
      assertThat(
              assertFails(
                  () -> read(server.url("a.zarr"), with("--s3-profile=wrong")), "keys are wrong"))
          .doesNotContain("hush");
    } finally {
      System.clearProperty("aws.sharedCredentialsFile");
    }
  }
}
