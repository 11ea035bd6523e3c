package org.ziggurat.app.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.window.model.Stacks;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;

/** A watch that is stepped by hand, on a clock of the test's own. */
class FolderWatchTest {
  private static final Duration SETTLE = Duration.ofSeconds(60);

  @TempDir Path folder;

  private final List<String> events = new ArrayList<>();
  private final List<JsonLine> lines = new ArrayList<>();
  private final AtomicLong clock = new AtomicLong();
  private final Executor queueThread = new Background("queue", Runnable::run)::run;
  private Path in;
  private Path out;
  private FolderWatch watch;
  private AppLog log;

  @BeforeEach
  void makeFolders() throws IOException {
    in = Files.createDirectory(folder.toRealPath().resolve("in"));
    out = in.resolveSibling("out");
    log = new AppLog(folder.resolve("logs"));
    watch = newWatch();
  }

  @AfterEach
  void close() {
    watch.close();
    log.close();
  }

  private FolderWatch newWatch(String... options) {
    WatchListener listener =
        new WatchListener() {
          @Override
          public void ended(String jsonLine) {
            JsonLine line = JsonLine.parse(jsonLine);
            lines.add(line);
            Path output = out.relativize(Path.of(line.text("output")));
            events.add(line.text("status") + " " + output.toString().replace('\\', '/'));
          }

          @Override
          public void paused(String reason) {
            events.add("paused: " + reason);
          }

          @Override
          public void resumed() {
            events.add("resumed");
          }
        };
    Settings settings = Settings.parse(List.of(options)).with(Options.NO_SYNC, true);
    return new FolderWatch(
        new WatchSettings(in, out, settings, SETTLE),
        new JobQueue(queueThread),
        queueThread,
        listener,
        clock::get);
  }

  private void restart(String... options) {
    watch.close();
    watch = newWatch(options);
  }

  /** Looks, lets some time pass, looks again, and returns what has happened. */
  private List<String> after(Duration time) {
    watch.step();
    clock.addAndGet(time.toNanos());
    for (Duration rest = Duration.ZERO; rest.isZero(); ) {
      rest = watch.step();
    }
    List<String> happened = List.copyOf(events);
    events.clear();
    return happened;
  }

  private List<String> settle() {
    return after(SETTLE);
  }

  private Path stack(String name, int from, int to) throws IOException {
    Files.deleteIfExists(in.resolve(name));
    return Stacks.write(in.resolve(name), from, to);
  }

  private Path stack(String name) throws IOException {
    return stack(name, 0, Stacks.DEPTH);
  }

  private void slices(String name, int... depths) throws IOException {
    for (int z : depths) {
      stack(name + "/z" + z + ".tif", z, z + 1);
    }
  }

  @Test
  void eachInputIsConvertedOnceIntoAMirrorOfItsFolder() throws IOException {
    stack("a.tif");
    stack("ann/day 1/cell1.tif");
    stack("ann/day 1/cell2.tif");
    stack("b.tif.part");
    stack(".c.tif.Xy12");
    Files.writeString(in.resolve("ann/notes.txt"), "no image");
    Map<String, Long> sources = Outputs.snapshot(in);

    assertThat(after(SETTLE.minusSeconds(1))).isEmpty();
    assertThat(settle())
        .containsExactly(
            "verified a.ome.zarr",
            "verified ann/day 1/cell1.ome.zarr",
            "verified ann/day 1/cell2.ome.zarr");
    Stacks.assertConverted(out.resolve("ann/day 1/cell2.ome.zarr"));
    assertThat(settle()).isEmpty();
    restart("--format=ozx");
    assertThat(settle()).isEmpty();
    assertThat(Outputs.snapshot(in)).isEqualTo(sources);
    assertThat(Files.readAllLines(watch.stateFolder().resolve("jobs.jsonl"))).hasSize(3);
  }

  @Test
  void aLineThatAFullDiskCutDoesNotSpoilTheNextInTheLog() throws IOException {
    stack("a.tif");
    settle();
    Path log = watch.stateFolder().resolve("jobs.jsonl");
    String cut = Files.readString(log).substring(0, 20);
    Files.writeString(log, cut);

    stack("b.tif");
    settle();

    assertThat(Files.readAllLines(log))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo(cut),
            second -> assertThat(second).startsWith("{").contains("b.ome.zarr").endsWith("}"));
  }

  @Test
  void aGrowingFileIsLeftAloneAndHoldsUpNoOther() throws IOException {
    stack("done.tif");
    List<String> happened = new ArrayList<>();
    for (int depth = 1; depth < Stacks.DEPTH; depth++) {
      stack("growing.tif", 0, depth);
      happened.addAll(after(SETTLE.dividedBy(2)));
    }
    stack("growing.tif");

    assertThat(happened).containsExactly("verified done.ome.zarr");
    assertThat(settle()).containsExactly("verified growing.ome.zarr");
    Stacks.assertConverted(out.resolve("growing.ome.zarr"));
  }

  @Test
  void aFolderThatGainsSlicesOrLacksOneIsLeftAlone() throws IOException {
    for (int z : new int[] {0, 1, 2, 4, 5}) {
      slices("ann/brain", z);
      assertThat(after(SETTLE.multipliedBy(2).dividedBy(3))).isEmpty();
    }

    assertThat(settle()).containsExactly("incomplete ann/brain.ome.zarr");
    assertThat(lines.getLast().text("error")).contains("lacks z3.tif");
    assertThat(out.resolve("ann/brain.ome.zarr")).doesNotExist();
    slices("ann/brain", 3);
    assertThat(settle()).containsExactly("verified ann/brain.ome.zarr");
    Stacks.assertConverted(out.resolve("ann/brain.ome.zarr"));
    Files.writeString(in.resolve("ann/brain/notes.txt"), "no slice");
    assertThat(settle()).isEmpty();
  }

  @Test
  void aCopyOfASliceFailsItsStackAndDoesNotSplitIt() throws IOException {
    slices("brain", 0, 1, 2, 3);
    Files.copy(in.resolve("brain/z1.tif"), in.resolve("brain/z1 copy.tif"));

    assertThat(settle()).containsExactly("failed brain.ome.zarr");
  }

  @Test
  void aSetWaitsForItsLastMemberAndIsOneInput() throws IOException {
    Files.writeString(
        in.resolve("v.nhdr"),
        "NRRD0004\n"
            + "type: uint8\n"
            + "dimension: 3\n"
            + "sizes: 4 4 2\n"
            + "encoding: raw\n"
            + "data file: LIST\n"
            + "a.raw\n"
            + "b.raw\n");
    Files.write(in.resolve("a.raw"), new byte[16]);

    assertThat(settle()).singleElement().asString().matches("(failed|incomplete) v.ome.zarr");
    Files.write(in.resolve("b.raw"), new byte[16]);
    assertThat(after(SETTLE.dividedBy(2))).isEmpty();
    assertThat(settle()).containsExactly("verified v.ome.zarr");
    Files.write(in.resolve("b.raw"), "sixteen bytes...".getBytes(StandardCharsets.UTF_8));
    Files.setLastModifiedTime(in.resolve("b.raw"), FileTime.fromMillis(1000));
    assertThat(settle()).containsExactly("verified v.ome.zarr");
  }

  @Test
  void anOmeTiffSetThatLacksAFileIsReportedOnce() throws IOException {
    StringBuilder planes = new StringBuilder();
    for (int z = 0; z < 3; z++) {
      planes.append(
          "<TiffData FirstZ='%d' PlaneCount='1'><UUID FileName='z%1$d.tif'>urn:uuid:%1$d</UUID></TiffData>"
              .formatted(z));
    }
    for (String name : List.of("a.companion.ome", "b.companion.ome")) {
      Files.writeString(
          in.resolve(name),
          """
          <OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06"><Image ID="Image:0">
          <Pixels ID="Pixels:0" DimensionOrder="XYZCT" Type="uint8" SizeX="96" SizeY="64" SizeZ="3"
           SizeC="1" SizeT="1">%s</Pixels></Image></OME>\
          """
              .formatted(planes));
    }

    assertThat(settle()).containsExactly("incomplete a.ome.zarr");
    Files.delete(in.resolve("b.companion.ome"));
    for (int z = 0; z < 3; z++) {
      stack("z" + z + ".tif", z, z + 1);
    }
    assertThat(settle()).containsExactly("verified a.ome.zarr");
  }

  @Test
  void aStoreAndAFileWithItsXmlAreOneInputEach() throws IOException {
    Path source = Stacks.write(folder.resolve("source.tif"));
    Outputs.convert(source, in.resolve("a.ome.zarr"));
    Outputs.convert(source, in.resolve("b.h5"));

    assertThat(settle()).containsExactly("verified b.ome.zarr", "verified a.ome.zarr");
  }

  @Test
  void aBadFileFailsAloneOnceAndIsTriedAgainWhenItChanges() throws IOException {
    Path bad = stack("day/cell1.tif");
    Files.write(bad, Arrays.copyOf(Files.readAllBytes(bad), 100));
    stack("day/cell2.tif");
    Files.writeString(in.resolve("junk.png"), "no picture");

    assertThat(settle())
        .containsExactly(
            "failed junk.ome.zarr", "failed day/cell1.ome.zarr", "verified day/cell2.ome.zarr");
    assertThat(lines.get(1).text("error")).contains("cell1.tif");
    restart();
    stack("day/cell3.tif");
    assertThat(settle()).containsExactly("verified day/cell3.ome.zarr");
    stack("day/cell1.tif");
    assertThat(settle()).containsExactly("verified day/cell1.ome.zarr");
  }

  @Test
  void aChangedInputReplacesItsOutputOnlyWithAWholeOne() throws IOException {
    Path input = stack("a.tif", 0, 2);
    settle();
    Files.write(input, Arrays.copyOf(Files.readAllBytes(input), 3000));

    assertThat(settle()).containsExactly("failed a.ome.zarr");
    Outputs.verify(out.resolve("a.ome.zarr"));
    stack("a.tif");
    assertThat(settle()).containsExactly("verified a.ome.zarr");
    Stacks.assertConverted(out.resolve("a.ome.zarr"));
  }

  @Test
  void anotherAcquisitionOfTheSameNameNeverReplacesAnOutput() throws IOException {
    Files.copy(stack("a.tif"), in.resolve("a.tiff"));
    assertThat(settle()).containsExactly("verified a.ome.zarr", "verified a-2.ome.zarr");
    Files.delete(in.resolve("a.tif"));
    settle();
    stack("a.tif", 0, 2);

    assertThat(settle()).containsExactly("verified a-3.ome.zarr");
    Stacks.assertConverted(out.resolve("a.ome.zarr"));
  }

  @Test
  void slicesThatArriveOutOfOrderAreNotConvertedOneByOne() throws IOException {
    for (String place : List.of("t0_z0", "t1_z1", "t2_z2", "t0_z1", "t1_z2", "t2_z0")) {
      stack("brain/" + place + ".tif", 0, 1);
      assertThat(after(SETTLE.multipliedBy(2).dividedBy(3))).isEmpty();
    }
    for (String place : List.of("t0_z2", "t1_z0", "t2_z1")) {
      stack("brain/" + place + ".tif", 0, 1);
    }

    assertThat(settle()).containsExactly("verified brain.ome.zarr");
  }

  @Test
  void aStoreThatHasLostAChunkDoesNotReplaceItsOutput() throws IOException {
    Path store = Files.createDirectory(in.resolve("a.zarr"));
    Files.writeString(
        store.resolve(".zarray"),
        """
        {"zarr_format": 2, "shape": [2, 2], "chunks": [1, 2], "dtype": "|u1", "compressor": null,
         "fill_value": 0, "order": "C", "filters": null}\
        """);
    Files.write(store.resolve("0.0"), new byte[] {1, 2});
    Files.write(store.resolve("1.0"), new byte[] {3, 4});
    assertThat(settle()).containsExactly("verified a.ome.zarr");
    Files.delete(store.resolve("1.0"));
    restart();

    assertThat(settle()).containsExactly("verified a-2.ome.zarr");
  }

  @Test
  void aNameThatWasFreeBeforeALongJobMayBeAnotherAcquisitions() throws IOException {
    stack("a.tif");
    settle();
    Files.delete(in.resolve("a.tif"));
    watch.step();
    clock.addAndGet(SETTLE.toNanos());
    stack("a.tif", 0, 2);

    assertThat(settle()).containsExactly("verified a-2.ome.zarr");
  }

  @Test
  void aFailedInputDoesNotReplaceWhatHasComeToItsOutputsPlace() throws IOException {
    Files.writeString(in.resolve("a.tif"), "no picture");
    assertThat(settle()).containsExactly("failed a.ome.zarr");
    Outputs.convert(Stacks.write(folder.resolve("other.tif")), out.resolve("a.ome.zarr"));
    stack("a.tif", 0, 2);

    assertThat(settle()).containsExactly("verified a-2.ome.zarr");
    Stacks.assertConverted(out.resolve("a.ome.zarr"));
  }

  @Test
  void aSliceThatWasAwayAndIsBackMakesNoSecondOutput() throws IOException {
    slices("brain", 0, 1, 2, 3, 4, 5);
    settle();
    Files.move(in.resolve("brain/z3.tif"), folder.resolve("z3.tif"));
    assertThat(settle()).containsExactly("incomplete brain-2.ome.zarr");
    Files.move(folder.resolve("z3.tif"), in.resolve("brain/z3.tif"));

    assertThat(settle()).containsExactly("verified brain.ome.zarr");
  }

  @Test
  void anotherFormatNeverTakesTheEarlierOutputsName() throws IOException {
    stack("a.tif", 0, 2);
    settle();
    restart("--format=spatialdata");
    Files.copy(stack("a.tif"), in.resolve("a.tiff"));

    assertThat(settle()).containsExactly("verified a.sdata.zarr", "verified a-2.sdata.zarr");
  }

  @Test
  void aFileThatComesToOpenWithTheSameSizeAndDateIsConverted() throws IOException {
    Path input = stack("a.tif");
    byte[] whole = Files.readAllBytes(input);
    FileTime date = FileTime.fromMillis(1000);
    Files.setLastModifiedTime(Files.write(input, new byte[whole.length]), date);
    assertThat(settle()).containsExactly("failed a.ome.zarr");
    assertThat(after(SETTLE.multipliedBy(10))).isEmpty();
    Files.setLastModifiedTime(Files.write(input, whole), date);

    assertThat(after(SETTLE.multipliedBy(10))).containsExactly("verified a.ome.zarr");
  }

  @Test
  void anInputWhoseOutputCouldNotBeWrittenIsTriedAtTheNextStart() throws IOException {
    stack("day/a.tif");
    Path obstacle = Files.writeString(out.resolve("day"), "no folder");
    List<String> happened = new ArrayList<>(settle());
    happened.addAll(settle());
    assertThat(happened).containsOnlyOnce("failed day/a.ome.zarr");
    assertThat(settle()).isEmpty();
    Files.delete(obstacle);
    restart();

    assertThat(settle()).containsExactly("verified day/a.ome.zarr");
  }

  @Test
  void aChangeToAMemberInAnotherFolderIsSeen() throws IOException {
    Path voxels = in.resolve("a.h5");
    Outputs.convert(Stacks.write(folder.resolve("source.tif")), voxels);
    Path xml = Files.createDirectory(in.resolve("headers")).resolve("v.xml");
    Outputs.edit(Files.move(in.resolve("a.xml"), xml), ">a.h5<", ">../a.h5<");
    assertThat(settle()).containsExactly("verified headers/v.ome.zarr");
    Files.setLastModifiedTime(voxels, FileTime.fromMillis(1000));

    assertThat(settle()).containsExactly("verified headers/v.ome.zarr");
  }

  @Test
  void withoutItsStateAWatchVerifiesTheOutputsThatItFinds() throws IOException {
    stack("a.tif");
    settle();
    Files.delete(watch.stateFolder().resolve("state.jsonl"));
    restart();

    assertThat(settle()).containsExactly("verified a.ome.zarr");
    assertThat(lines.getLast().text("bytesWritten")).isEqualTo("0");
  }

  @Test
  void anOutputFolderInsideTheWatchedOneIsNoInput() throws IOException {
    out = in.resolve("converted");
    restart("--format=ome-tiff");
    stack("a.tif");

    assertThat(settle()).containsExactly("verified a.ome.tif");
    assertThat(settle()).isEmpty();
    out = in;
    assertThatThrownBy(this::newWatch).isInstanceOf(SettingsException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"in", "out"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A lost share leaves no empty mount point")
  void aLostSharePausesTheWatchUntilItIsBack(String name) throws IOException {
    stack("a.tif");
    watch.step();
    Path share = in.resolveSibling(name);
    Path away = Files.move(share, folder.resolve("away"));
    Files.createDirectory(share);

    assertThat(settle())
        .singleElement()
        .asString()
        .startsWith("paused: ")
        .contains(share.toString());
    assertThat(settle()).isEmpty();
    assertThat(share).isEmptyDirectory();
    Files.delete(share);
    Files.move(away, share);
    assertThat(settle()).containsExactlyInAnyOrder("verified a.ome.zarr", "resumed");
  }

  @Test
  void aDiskThatIsTooSmallPausesTheWatchAndFailsNoInput() throws IOException {
    // A store of nothing but background claims any size, and takes no room.
    Path store = Files.createDirectory(in.resolve("huge.zarr"));
    Files.writeString(
        store.resolve(".zarray"),
        """
        {"zarr_format": 2, "shape": [40000, 100000, 100000], "chunks": [256, 256, 256],
         "dtype": "|u1", "compressor": null, "fill_value": 0, "order": "C", "filters": null}\
        """);
    restart("--compression=none", "--levels=1");

    assertThat(settle()).singleElement().asString().startsWith("paused: ").contains("free space");
    assertThat(settle()).isEmpty();
    Files.delete(store.resolve(".zarray"));
    Files.delete(store);
    stack("a.tif");
    assertThat(settle()).containsExactlyInAnyOrder("resumed", "verified a.ome.zarr");
  }

  @Test
  void theStateOutlivesACutLineButNotASecondWatchOrALaterVersion() throws IOException {
    stack("a.tif");
    settle();
    assertThatThrownBy(this::newWatch).hasMessageContaining("Another watch");
    Path state = watch.stateFolder().resolve("state.jsonl");
    Files.writeString(state, "{\"input\":\"b.t", StandardOpenOption.APPEND);
    restart();
    assertThat(settle()).isEmpty();
    restart();

    Outputs.edit(state, "\"watchVersion\":1", "\"watchVersion\":2");
    assertThatThrownBy(this::restart).hasMessageContaining("later version");
  }

  @Test
  void aStateOfVersion1KeepsItsMeaning() throws IOException {
    Path input = Files.writeString(in.resolve("a.tif"), "not opened");
    Files.setLastModifiedTime(input, FileTime.fromMillis(1_700_000_000_000L));
    Files.writeString(
        watch.stateFolder().resolve("state.jsonl"),
        """
        {"watchVersion":1,"folder":"/mounted/elsewhere"}
        {"input":"a.tif","fingerprint":"f7aab8f382e7313f","condition":"OPENS","output":"a.ome.zarr","status":"VERIFIED","options":"00000001"}
        """);
    restart();

    assertThat(settle()).isEmpty();
  }
}
