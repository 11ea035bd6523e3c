package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.tiff.VendorFiles.ndTiff;
import static org.ziggurat.format.tiff.VendorFiles.pageNumbers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.testing.TestInputs;

class NdTiffTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"3,.,.", "3,.,NDTiff.index", "3,.,cells_NDTiffStack_1.tif", "2,Full resolution,."})
  void theIndexGivesTheAxesOverAllFiles(int version, String subfolder, String input)
      throws IOException {
    ndTiff(
        folder.resolve(subfolder),
        version,
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    "'time':%d,'z':%d,'channel':'%s'"
                        .formatted(i / 4, -(i / 2 % 2), i % 2 == 0 ? "FITC" : "DAPI"))
            .toList());
    Files.writeString(
        folder.resolve("display_settings.txt"),
        "{\"DAPI\":{\"Min\":5,\"Max\":90,\"Color\":-16776961}}");
    Source image = TestInputs.image(folder.resolve(input));
    ImageInfo info = image.info();
    assertThat(pageNumbers(image)).containsExactly(2, 0, 3, 1, 6, 4, 7, 5);
    assertThat(info.channels()).extracting(Channel::name).containsExactly("FITC", "DAPI");
    assertThat(info.channels().get(1))
        .isEqualTo(
            new Channel("DAPI", 0x0000FF).withDisplay(ChannelDisplay.USUAL.withRange(5, 90)));
    assertThat(info.calibration())
        .isEqualTo(Calibration.micrometres(Double.NaN, 0.325, 0.325).with(Axis.T, Spacing.of(2)));
    assertThat(
            Stream.of(Column.TIME, Column.EXPOSURE, Column.POSITION_X)
                .map(info.metadata().planes()::first))
        .containsExactly(1.0, 0.02, -4.5);
  }

  @Test
  void otherAxesMakeSeries() throws IOException {
    ndTiff(
        folder,
        3,
        IntStream.range(0, 8)
            .mapToObj(
                i -> "'time':%d,'position':'Pos%d','angle':%d".formatted(i / 4, i % 2, i / 2 % 2))
            .toList());
    List<Source> images = TestInputs.open(folder).sources();
    assertThat(images)
        .extracting(VendorFiles::pageNumbers)
        .containsExactly(List.of(0, 4), List.of(1, 5), List.of(2, 6), List.of(3, 7));
    assertThat(images.get(1).info().name()).endsWith("angle 0 position Pos1");
  }

  @Test
  void whatIsMissingIsNamed() throws IOException {
    ndTiff(folder, 3, List.of("'time':0", "'time':1", "'time':2", "'time':4"));
    TestInputs.assertRefused(folder, "1 plane", "--fill-gaps");
    Files.delete(folder.resolve("cells_NDTiffStack_1.tif"));
    TestInputs.assertRefused(folder, "cells_NDTiffStack_1.tif", "missing");
    Files.delete(folder.resolve("NDTiff.index"));
    assertThat(TestInputs.image(folder).info().shape()).isEqualTo(new Coords(3, 1, 1, 2, 4));
  }
}
