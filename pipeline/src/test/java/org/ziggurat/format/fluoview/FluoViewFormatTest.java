package org.ziggurat.format.fluoview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.fluoview.FluoViewWriter.main;
import static org.ziggurat.format.fluoview.FluoViewWriter.members;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.format.Probe;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

class FluoViewFormatTest {
  private static final Block IMAGE =
      Voxels.random(new Coords(2, 2, 3, 44, 50), VoxelType.UINT16, 1);
  private static final String NAMES = "s_C%03dZ%03dT%03d";

  @TempDir Path folder;

  private Path oib(byte[] main, Map<String, byte[]> members) throws IOException {
    return Files.write(folder.resolve("cells.oib"), FluoViewWriter.oib(main, members));
  }

  private Path oif() throws IOException {
    Path files = Files.createDirectory(folder.resolve("cells.oif.files"));
    for (Map.Entry<String, byte[]> member : members(IMAGE, NAMES).entrySet()) {
      Files.write(files.resolve(member.getKey()), member.getValue());
    }
    return Files.write(folder.resolve("cells.oif"), main("XYCZT", 12));
  }

  @Test
  void anOibGivesPlanesCalibrationAndChannels() throws IOException {
    Path file = oib(main("XYCZT", 12), members(IMAGE, NAMES));
    Source source = Volumes.image(file);
    SourceContract.check(source, IMAGE);
    ImageInfo info = source.info();
    assertThat(info.calibration())
        .isEqualTo(Calibration.micrometres(0.84, 0.5, 0.207).with(Axis.T, Spacing.of(1.5)));
    assertThat(info.channels()).extracting(Channel::name).containsExactly("EGFP", "TD1");
    assertThat(info.channels()).extracting(Channel::rgb).containsExactly(0xFF00FF, 0xFFFFFF);
    assertThat(info.channels().getFirst().optics().get(Optics.Quantity.EMISSION_CUT_OUT))
        .isEqualTo(525);
    assertThat(info.metadata().optics().quantities())
        .isEqualTo(Map.of(Optics.Quantity.NUMERICAL_APERTURE, 0.75));
    assertThat(info.toString()).doesNotContain("Doe");
    assertThat(Volumes.image(file, "--keep-private").info().metadata().vendor())
        .containsEntry("File Info.UserName", "Doe");
  }

  @Test
  void anOifOpensFromItsFileOrItsFolderAndIsNoFolderOfSlices() throws IOException {
    Dataset dataset = Volumes.open(oif());
    SourceContract.check(dataset.series().getFirst().image(), IMAGE);
    assertThat(dataset.files()).contains(StoragePath.of(folder.resolve("cells.oif.files")));
    assertThat(Volumes.open(folder.resolve("cells.oif.files")).format()).isEqualTo("Olympus OIF");
    assertThatThrownBy(() -> Volumes.open(folder)).isInstanceOf(UnknownFormatException.class);
  }

  @Test
  void missingPlanesAreRefusedOrFilled() throws IOException {
    Map<String, byte[]> members = members(IMAGE, NAMES);
    members.keySet().removeIf(name -> name.contains("Z002"));
    Path file = oib(main("XYCZT", 12), members);
    assertThatThrownBy(() -> Volumes.open(file)).hasMessageContaining("missing 4 planes");
    assertThat(Volumes.image(file, "--fill-gaps").info().shape()).isEqualTo(IMAGE.box().shape());
  }

  @Test
  void aMissingEndIsNoticed() throws IOException {
    Path file = oib(main("XYCZT", 18), members(IMAGE, NAMES));
    assertThatThrownBy(() -> Volumes.open(file)).hasMessageContaining("lacks 6 of the planes");
  }

  @Test
  void bandsAreChannelsAndAReferenceFrameIsASeries() throws IOException {
    Block image = Voxels.random(new Coords(1, 2, 1, 4, 5), VoxelType.UINT16, 1);
    Map<String, byte[]> members = members(image, "s_C001L%03d");
    members.putAll(
        members(
            Voxels.random(new Coords(1, 2, 1, 3, 3), VoxelType.UINT16, 2), "s_C%1$03d-R%1$03d"));
    List<Source> sources = Volumes.open(oib(main("XYCL", 2), members)).sources();
    SourceContract.check(sources.getFirst(), image);
    assertThat(sources.getFirst().info().channels().getLast().name()).isEqualTo("EGFP 425-435 nm");
    assertThat(sources)
        .extracting(each -> each.info().name())
        .containsExactly("cells", "cells reference");
  }

  @Test
  void theRowsOfASectionAreDepths() throws IOException {
    Block image = Voxels.random(Coords.zyx(1, 4, 5), VoxelType.UINT16, 1);
    Source source = Volumes.image(oib(main("XZC", 1), members(image, "s_C%03d")));
    SourceContract.check(
        source, new Block(Box.of(Coords.zyx(4, 1, 5)), image.type(), image.voxels()));
    assertThat(source.info().calibration())
        .isEqualTo(Calibration.micrometres(0.5, Double.NaN, 0.207));
  }

  @Test
  void otherCompoundFilesAreLeftAloneAndACutOibIsDamaged() throws IOException {
    Path other =
        Files.write(
            folder.resolve("a.zvi"), FluoViewWriter.compoundFile(Map.of("Contents", new byte[9])));
    assertThat(new FluoViewFormat().open(Probe.of(other), Settings.DEFAULTS)).isEmpty();
    Path file = oib(main("XYCZT", 12), members(IMAGE, NAMES));
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 9000));
    assertThatThrownBy(() -> Volumes.open(file)).hasMessageContainingAll("cells.oib", "damaged");
  }
}
