package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.tiff.TiffBuilder.tags;
import static org.ziggurat.format.tiff.VendorFiles.pageNumbers;
import static org.ziggurat.format.tiff.VendorFiles.scanImage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.testing.TestInputs;

class ScanImageTest {
  private static final String FAST =
      "hChannels.channelSave = 1, hStackManager.enable = true, hStackManager.stackMode = `fast`,"
          + " hStackManager.actualNumSlices = 3, hStackManager.numFramesPerVolume = 3,"
          + " hStackManager.numFramesPerVolumeWithFlyback = 4";

  @TempDir Path folder;

  private Path save(TiffBuilder tiff) throws IOException {
    return tiff.save(folder.resolve("cortex.tif"));
  }

  @Test
  void aSlowStackHasItsSlicesFramesAndChannels() throws IOException {
    String settings =
        "hChannels.channelSave = [1;3], hChannels.channelName = {`GCaMP` `b` `tdTomato`},"
            + " hFastZ.enable = false, hStackManager.numSlices = 3, hStackManager.framesPerSlice ="
            + " 2, hStackManager.zs = [10 5 0], hRoiManager.imagingFovUm = [-4 -1;4 -1;4 1;-4 1]";
    Source image = TestInputs.image(save(scanImage(settings, 2, 0, 12)));
    assertThat(image.info().shape()).isEqualTo(new Coords(2, 2, 3, 2, 4));
    assertThat(pageNumbers(image)).containsExactly(0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11);
    assertThat(image.info().calibration())
        .isEqualTo(Calibration.micrometres(5, 1, 2).with(Axis.T, Spacing.of(0.25)));
    assertThat(image.info().channels())
        .extracting(Channel::name)
        .containsExactly("GCaMP", "tdTomato");
    assertThat(image.info().metadata().planes().stated(PlaneTable.Column.TIME).limit(3))
        .containsExactly(0.0, 0.5, 1.0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        FAST,
        "hChannels.channelSave = 1, hFastZ.enable = true, hStackManager.numSlices = 3,"
            + " hFastZ.numDiscardFlybackFrames = 1, hFastZ.numFramesPerVolume = 4"
      })
  void volumesLoseTheirFlybackFrames(String settings) throws IOException {
    Path file = save(scanImage(settings, 1, 0, 8));
    assertThat(pageNumbers(TestInputs.image(file))).containsExactly(0, 1, 2, 4, 5, 6);
    assertThat(TestInputs.image(file).info().calibration().t()).isEqualTo(Spacing.of(1));
    assertThat(TestInputs.open(file).notes()).singleElement().asString().contains("2 pages");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hStackManager.numSlices = 3, hStackManager.framesPerSlice = 8, hScan2D.logAverageFactor = 4 | 2 | 3
          hStackManager.numSlices = 9, hStackManager.framesPerSlice = 2                               | 2 | 3
          hStackManager.numSlices = 3, hStackManager.framesPerSlice = 1                               | 2 | 3
          hStackManager.numSlices = 3, hStackManager.enable = false                                   | 6 | 1
          hStackManager.numSlices = 1, hStackManager.framesPerSlice = Inf                             | 6 | 1
          """)
  void theHeaderAndThePagesGiveTheCounts(String settings, int t, int z) throws IOException {
    Path file = save(scanImage("hChannels.channelSave = 2, " + settings, 1, 0, 6));
    assertThat(TestInputs.image(file).info().shape()).isEqualTo(new Coords(t, 1, z, 2, 4));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state.acq.numberOfZSlices=3\r"
            + "state.acq.zStepSize=-2\r"
            + "state.acq.averaging=1\r"
            + "state.acq.numberOfFrames=4\r"
            + "state.acq.savingChannel1=1\r"
            + "state.acq.savingChannel3=1",
        "Frame Tag = 1\n"
            + "scanimage.SI4.channelsSave = [1;2]\n"
            + "scanimage.SI4.stackNumSlices = 3\n"
            + "scanimage.SI4.acqNumFrames = 1\n"
            + "scanimage.SI4.stackZStepSize = 2",
        "{\"FrameHeader\": {\"frameNumbers\": 1}, \"SI\": {\"hChannels\": {\"channelSave\": [1,"
            + " 2]}, \"hStackManager\": {\"numSlices\": 3, \"framesPerSlice\": 1,"
            + " \"stackZStepSize\": 2}}}"
      })
  void olderVersionsHaveTheHeaderInTheDescription(String description) throws IOException {
    TiffBuilder tiff = new TiffBuilder();
    IntStream.range(0, 6)
        .forEach(
            i -> tiff.page(tags(4, 2, 8, Tag.DESCRIPTION, description), VendorFiles.numbered(i)));
    Source image = TestInputs.image(save(tiff));
    assertThat(pageNumbers(image)).containsExactly(0, 2, 4, 1, 3, 5);
    assertThat(image.info().calibration().z()).isEqualTo(Spacing.of(2));
  }

  @Test
  void aVolumeMaySpanTwoFiles() throws IOException {
    scanImage(FAST, 1, 0, 5).save(folder.resolve("a_00001_00001.tif"));
    Path second = scanImage(FAST, 1, 5, 12).save(folder.resolve("a_00001_00002.tif"));
    assertThat(pageNumbers(TestInputs.image(folder))).containsExactly(0, 1, 2, 4, 5, 6, 8, 9, 10);
    TestInputs.assertRefused(second, "1 plane", "--fill-gaps");
    assertThat(pageNumbers(TestInputs.image(second, "--fill-gaps")))
        .containsExactly(0, 5, 6, 8, 9, 10);
    Files.move(second, folder.resolve("a_00001_00003.tif"));
    TestInputs.assertRefused(folder, "lacks the file between");
  }
}
