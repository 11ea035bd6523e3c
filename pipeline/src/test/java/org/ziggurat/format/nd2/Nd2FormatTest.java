package org.ziggurat.format.nd2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.ziggurat.format.nd2.Nd2Writer.framesOf;
import static org.ziggurat.format.nd2.Nd2Writer.points;
import static org.ziggurat.format.nd2.Nd2Writer.stack;
import static org.ziggurat.format.nd2.Nd2Writer.time;
import static org.ziggurat.format.nd2.Nd2Writer.tree;
import static org.ziggurat.testing.TestInputs.assertRefused;
import static org.ziggurat.testing.TestInputs.image;
import static org.ziggurat.testing.TestInputs.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class Nd2FormatTest {
  private static final Block IMAGE = Voxels.random(new Coords(3, 2, 4, 5, 7), VoxelType.UINT16, 1);

  @TempDir Path folder;

  private Path save(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("cells.nd2"), bytes);
  }

  private Path save(Nd2Writer writer) throws IOException {
    return save(writer.toBytes());
  }

  /** The first frames of a plan of 3 time points and 4 planes. */
  private static Nd2Writer timeLapse(int frames) {
    return new Nd2Writer(framesOf(IMAGE).subList(0, frames)).loops(List.of(time(3), stack(4)));
  }

  @ParameterizedTest
  @CsvSource({
    "UINT8, 1, 2, 1",
    "UINT16, 1, 2, 0",
    "UINT16, 2, 0, 0",
    "UINT16, 3, 0, 2",
    "UINT16, 4, 2, 0",
    "UINT16, 5, 2, 2",
    "FLOAT32, 2, 2, 0",
    "UINT16, 1, 0, 0"
  })
  void framesMayBeRawOrZlibAndHavePaddedRows(
      VoxelType type, int channels, int compression, int padding) throws IOException {
    Block image = Voxels.random(new Coords(2, channels, 3, 5, 7), type, 2);
    Nd2Writer writer = new Nd2Writer(framesOf(image)).loops(List.of(time(2), stack(3)));
    SourceContract.check(image(save(writer.compression(compression).padRows(padding))), image);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TPZ", "TZP", "PTZ", "PZT", "ZTP", "ZPT"})
  void loopsNestInAnyOrder(String order) throws IOException {
    List<Block> images = List.of(IMAGE, Voxels.random(IMAGE.box().shape(), IMAGE.type(), 2));
    List<List<Block>> each = images.stream().map(Nd2Writer::framesOf).toList();
    int[] counts = order.chars().map(axis -> axis == 'T' ? 3 : axis == 'P' ? 2 : 4).toArray();
    List<Block> frames = new ArrayList<>();
    for (Coords at : Box.of(Coords.zyx(counts[0], counts[1], counts[2])).positions()) {
      int[] index = {(int) at.z(), (int) at.y(), (int) at.x()};
      frames.add(
          each.get(index[order.indexOf('P')])
              .get(4 * index[order.indexOf('T')] + index[order.indexOf('Z')]));
    }
    Nd2Writer writer =
        new Nd2Writer(frames)
            .loops(
                order
                    .chars()
                    .mapToObj(
                        axis -> axis == 'T' ? time(3) : axis == 'P' ? points(1, 0, 1) : stack(4))
                    .toList());
    Dataset dataset = open(save(order.startsWith("P") ? writer.asVersion2() : writer));
    assertThat(dataset.notes()).isEmpty();
    assertThat(dataset.sources())
        .extracting(source -> source.info().name())
        .containsExactly("cells P0", "cells P2");
    for (int position = 0; position < 2; position++) {
      SourceContract.check(dataset.sources().get(position), images.get(position));
    }
    assertThat(dataset.sources().getLast().info().calibration())
        .isEqualTo(
            new Calibration(
                Spacing.of(2),
                Spacing.of(1.5),
                new Spacing(0.25, -5, true),
                new Spacing(0.25, 300, true)));
  }

  @Test
  void onlyValidPhasesCountAndALoopOverChannelsAddsNoFrames() throws IOException {
    List<Object> phases =
        tree(
            "",
            tree("uiCount", 1, "dPeriod", 10.0),
            "",
            tree("uiCount", 9, "dPeriod", 10.0),
            "",
            tree("uiCount", 2, "dPeriod", 500.0));
    List<Object> timeLoop =
        tree(
            "eType",
            8,
            "uLoopPars",
            tree("uiCount", 12, "pPeriod", phases, "pPeriodValid", new byte[] {1, 0, 1}));
    List<Object> channels = tree("eType", 6, "uLoopPars", tree("uiCount", 2));
    Source source = image(save(timeLapse(12).loops(List.of(timeLoop, channels, stack(4)))));
    SourceContract.check(source, IMAGE);
    assertThat(source.info().calibration().t()).isEqualTo(Spacing.UNKNOWN);
  }

  @Test
  void colourIsStoredAsBlueGreenRed() throws IOException {
    Block stored = Voxels.random(new Coords(1, 6, 1, 5, 7), VoxelType.UINT8, 3);
    Block expected = Voxels.zeros(stored.box(), stored.type());
    for (int c = 0; c < 6; c++) {
      int to = c + 2 - 2 * (c % 3);
      expected.copyFrom(
          Voxels.crop(stored, stored.box().with(Axis.C, c, c + 1))
              .translate(new Coords(0, to - c, 0, 0, 0)));
    }
    List<Object> plane = tree("uiCompCount", 3, "sDescription", "BF");
    Source two = image(save(new Nd2Writer(List.of(stored)).planes(plane, plane).padRows(2)));
    SourceContract.check(two, expected);
    assertThat(two.info().channels().get(3).name()).isEqualTo("BF Red");
    Box first = stored.box().with(Axis.C, 0, 3);
    Source one = image(save(new Nd2Writer(List.of(Voxels.crop(stored, first))).planes(plane)));
    SourceContract.check(one, Voxels.crop(expected, first));
    assertThat(one.info().kind()).isEqualTo(ImageInfo.Kind.RGB);
  }

  @Test
  void aRunThatStoppedAfterAWholeStackEndsThere() throws IOException {
    Dataset dataset = open(save(timeLapse(8)));
    SourceContract.check(
        dataset.sources().getFirst(), Voxels.crop(IMAGE, IMAGE.box().with(Axis.T, 0, 2)));
    assertThat(dataset.notes()).singleElement().asString().contains("stopped early", "4 of the 12");
  }

  @Test
  void eachPositionKeepsTheTimePointsThatItGot() throws IOException {
    Dataset dataset = open(save(timeLapse(5).loops(List.of(time(9), points(1, 1)))));
    assertThat(dataset.sources())
        .extracting(source -> source.info().shape().t())
        .containsExactly(3L, 2L);
  }

  @Test
  void planesThatWereNeverAcquiredAreZerosOnlyOnRequest() throws IOException {
    Path file = save(timeLapse(11).withoutFrame(1));
    assertRefused(file, "cells.nd2", "missing 4 planes", "--fill-gaps");
    Block expected = Voxels.crop(IMAGE, IMAGE.box());
    expected.clear(IMAGE.box().with(Axis.T, 0, 1).with(Axis.Z, 1, 2));
    expected.clear(IMAGE.box().with(Axis.T, 2, 3).with(Axis.Z, 3, 4));
    SourceContract.check(image(file, "--fill-gaps"), expected);
    assertThat(open(file, "--fill-gaps").notes()).contains("Missing, and read as zeros: 4 planes.");
  }

  @Test
  void aRunMayGetFurtherThanWasPlanned() throws IOException {
    SourceContract.check(image(save(timeLapse(12).loops(List.of(time(2), stack(4))))), IMAGE);
    assertThat(open(save(timeLapse(9).loops(List.of(time(2), stack(4))))).notes())
        .singleElement()
        .asString()
        .contains("last 1 are left out");
  }

  @Test
  void theDescriptionSettlesLoopsThatDoNotFitTheFrames() throws IOException {
    Nd2Writer writer =
        timeLapse(12).loops(List.of(time(3), stack(6))).described("T(3) x λ(2) x Z(4)");
    SourceContract.check(image(save(writer)), IMAGE);
  }

  @Test
  void loopsThatDifferByPhaseAreNotForcedIntoAGrid() throws IOException {
    List<Object> outer = new ArrayList<>(time(3));
    outer.addAll(tree("ppNextLevelEx", tree("", stack(2), "", stack(5))));
    Dataset dataset =
        open(save(timeLapse(12).with("ImageMetadata!", tree("SLxExperiment", outer))));
    assertThat(dataset.sources().getFirst().info().shape()).isEqualTo(new Coords(12, 2, 1, 5, 7));
    assertThat(dataset.notes()).singleElement().asString().contains("taken as time points");
  }

  @Test
  void aFileWithoutItsMapIsScannedOnlyOnRequest() throws IOException {
    byte[] crashed = timeLapse(9).withoutMap().toBytes();
    Path file = save(Arrays.copyOf(crashed, crashed.length - 3));
    assertRefused(file, "cells.nd2", "without its index", "--fill-gaps");
    SourceContract.check(
        image(file, "--fill-gaps"), Voxels.crop(IMAGE, IMAGE.box().with(Axis.T, 0, 2)));
  }

  @Test
  void lossyAndDamagedFramesAreRefused() throws IOException {
    assertRefused(save(timeLapse(12).compression(1)), "cells.nd2", "lossy");
    assertRefused(
        save(timeLapse(12).with("ImageDataSeq|3!", new byte[50])), "cells.nd2", "frame 3");
    assertRefused(
        save(timeLapse(12).compression(0).with("ImageDataSeq|5!", new byte[50])),
        "cells.nd2",
        "t 1, c 0, z 1");
  }

  @Test
  void metadataFillsTheModel() throws IOException {
    List<Object> band =
        tree(
            "pPoint",
            tree(
                "Point0",
                tree("eType", 2, "dWavelength", 500.0),
                "Point1",
                tree("eType", 3, "dWavelength", 550.0)));
    List<Object> green =
        tree(
            "uiColor",
            0x10FF20,
            "sDescription",
            "GFP",
            "uiModalityMask",
            0x401,
            "pFilterPath",
            tree("m_pFilter", tree("", tree("m_EmissionSpectrum", band))));
    List<Object> lut =
        tree(
            "m_bViewLut",
            true,
            "m_sLutParam",
            tree("sCompLutParam", tree("a01", tree("uiMinSrc", 90, "uiMaxSrc", 4000))));
    Path file =
        save(
            timeLapse(3)
                .loops(List.of(time(3)))
                .planes(tree("sDescription", "DIC"), green)
                .with("CustomDataVar|LUTDataV1_0!", Nd2Writer.variant(tree("", lut)))
                .column("AcqTimesCache", 100, 3100, 6100)
                .column("X", 7, 8, 9));
    ImageInfo info = image(file).info();
    Channel channel = info.channels().get(1);
    assertThat(List.of(channel.name(), channel.rgb())).containsExactly("GFP", 0x20FF10);
    assertThat(channel.display().range()).contains(new ChannelDisplay.Window(90, 4000));
    assertThat(channel.optics().quantities())
        .containsEntry(Quantity.EMISSION_WAVELENGTH, 525.0)
        .containsEntry(Quantity.EXPOSURE, 0.05);
    assertThat(channel.optics().get(Optics.Term.ACQUISITION_MODE))
        .isEqualTo("SpinningDiskConfocal");
    assertThat(info.metadata().optics().quantities())
        .isEqualTo(Map.of(Quantity.MAGNIFICATION, 60.0, Quantity.NUMERICAL_APERTURE, 1.4));
    assertThat(info.calibration().t().step())
        .as("the step that was managed")
        .isCloseTo(3, within(1e-9));
    assertThat(info.metadata().planes().stated(Column.POSITION_X))
        .containsExactly(7.0, 7.0, 8.0, 8.0, 9.0, 9.0);
    assertThat(info.toString()).doesNotContain("SN 42");
    assertThat(image(file, "--keep-private").info().metadata().vendor()).containsValue("SN 42");
  }

  @ParameterizedTest
  @CsvSource({"11.5, 10, 2", "8.5, 0, 2", "10, 0, 0"})
  void onlyAStackThatRisesHasAnOriginInZ(double top, double origin, int positions)
      throws IOException {
    ImageInfo info = image(save(timeLapse(2).column("Z", 10, top))).info();
    assertThat(info.calibration().z()).isEqualTo(new Spacing(1.5, origin, true));
    assertThat(info.metadata().planes().stated(Column.POSITION_Z).distinct()).hasSize(positions);
  }

  @Test
  void metadataMayBeDeflatedAndOptionalPartsDamaged() throws IOException {
    byte[] loops =
        Nd2Writer.binary(tree("SLxExperiment", Nd2Writer.nest(List.of(time(3), stack(4)))));
    Nd2Writer writer =
        new Nd2Writer(framesOf(IMAGE))
            .with(
                "ImageMetadataLV!",
                Nd2Writer.join(new byte[] {76}, new byte[11], Nd2Writer.deflate(loops)))
            .with("ImageTextInfoLV!", new byte[] {11, 9});
    Dataset dataset = open(save(writer));
    SourceContract.check(dataset.sources().getFirst(), IMAGE);
    assertThat(dataset.notes()).singleElement().asString().contains("metadata is damaged");
  }

  @Test
  void anOldFileHasACodestreamForEachPlane() throws IOException {
    assumeTrue(Jpeg2000Decoder.isAvailable());
    Block expected = Voxels.zeros(Box.of(new Coords(2, 2, 3, 6, 10)), VoxelType.UINT16);
    for (Coords at : expected.box().positions()) {
      boolean isFirst = (at.t() * 3 + at.z() + at.c()) % 2 == 0;
      expected
          .type()
          .setBits(
              expected.voxels(),
              expected.offsetOf(at) / 2,
              isFirst ? 6000 * at.x() + at.y() : 1000 * at.y() + at.x());
    }
    for (List<Object> experiment :
        List.of(
            Nd2Writer.nest(List.of(time(2), stack(3))),
            tree("LoopNo00", time(2), "LoopNo01", stack(3)))) {
      Source source = image(save(Nd2Writer.legacy(6, experiment)));
      SourceContract.check(source, expected);
      assertThat(source.info().channels()).extracting(Channel::name).containsExactly("GFP", "DIC");
      assertThat(source.info().calibration().x()).isEqualTo(Spacing.of(0.5));
    }
    assertRefused(
        save(Arrays.copyOf(Nd2Writer.legacy(2, time(2)), 600)), "cells.nd2", "without its index");
  }

  @Test
  void aFileOnAServerConvertsAndVerifies() throws IOException {
    save(timeLapse(12).compression(0));
    try (FileServer server = new FileServer(folder)) {
      Path output = folder.resolve("out.zarr");
      Job job =
          new Job(server.url("cells.nd2"), output.toString(), Settings.parse(List.of("--no-sync")));
      Ziggurat.convert(job);
      Voxels.assertSame(Voxels.readAll(image(output)), IMAGE);
      try (Verification check =
          Verification.againstSource(
              server.url("cells.nd2"), output.toString(), Settings.DEFAULTS)) {
        check.run();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  @EnabledIf("org.ziggurat.format.bioformats.BioFormatsTest#shouldRun")
  void bioFormatsReadsTheSame(int compression) throws IOException {
    // Bio-Formats 6.7 miscounts frames that are smaller than their padding, and takes the loops
    // from the description.
    Block frames = Voxels.random(new Coords(3, 2, 4, 48, 64), VoxelType.UINT16, 1);
    Path file =
        save(
            new Nd2Writer(framesOf(frames))
                .loops(List.of(time(3), stack(4)))
                .described("T(3) x λ(2) x Z(4)")
                .compression(compression));
    Dataset ours = open(file);
    try (Dataset theirs = open(file, "--bio-formats")) {
      assertThat(theirs.format()).isNotEqualTo(ours.format());
      Voxels.assertSame(
          Voxels.readAll(theirs.sources().getFirst()), Voxels.readAll(ours.sources().getFirst()));
    }
  }
}
