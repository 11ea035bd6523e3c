package org.ziggurat.operation.mosaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.testing.Specimen.at;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Specimen;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class CorrectLightTest {
  private static final Coords TILE = Coords.zyx(1, 40, 48);

  @TempDir Path folder;

  private Path save(String name, ToDoubleFunction<Coords> value) throws IOException {
    return Specimen.savePng(Specimen.computed(TILE, VoxelType.UINT8, value), folder.resolve(name));
  }

  /** Two tiles of a specimen of 100, whose left halves get half the mean light, on 10 of dark. */
  private Path list() throws IOException {
    save("in/a.png", at -> at.x() < 24 ? 60 : 160);
    save("in/b.png", at -> at.x() < 24 ? 60 : 160);
    return Files.writeString(
        folder.resolve("in/TileConfiguration.txt"), "dim = 2\na.png;;(0,0)\nb.png;;(30,0)");
  }

  @Test
  void eachTileIsCorrectedBeforeItIsPlacedAndTheReceiptNamesNoFolder() throws IOException {
    String flat = "--flat-field=" + save("secret/flat.png", at -> at.x() < 24 ? 40 : 120);
    String dark = "--dark-frame=" + save("in/dark.png", _ -> 10);
    Path list = list();
    Path output = folder.resolve("out.zarr");

    Outputs.convert(list, output, flat, dark);

    SourceContract.check(
        TestInputs.image(list, flat, dark),
        Specimen.computed(Coords.zyx(1, 40, 78), VoxelType.UINT8, _ -> 100));
    assertThat(output.resolve("zarr.json"))
        .content()
        .contains("--flat-field=flat.png")
        .doesNotContain("secret");
    Outputs.verify(list, output, flat);
    assertThatThrownBy(() -> Outputs.verify(list, output))
        .hasMessageContainingAll("flat.png", "--flat-field");
  }

  @Test
  void valuesAreClampedToTheirType() throws IOException {
    String flat = "--flat-field=" + save("flat.png", at -> at.x() < 24 ? 250 : 10);
    String dark = "--dark-frame=" + save("dark.png", _ -> 70);

    SourceContract.check(
        TestInputs.image(list().resolveSibling("a.png"), flat, dark),
        Specimen.computed(TILE, VoxelType.UINT8, at -> at.x() < 24 ? 0 : 255));
  }

  @Test
  void aFlatFieldThatCannotWorkIsRefused() throws IOException {
    Path list = list();
    Path dead = save("dead.png", at -> at.equals(at(0, 2, 3)) ? 0 : 9);
    Path small =
        Specimen.savePng(
            Specimen.computed(Coords.zyx(1, 4, 4), VoxelType.UINT8, _ -> 9),
            folder.resolve("small.png"));

    assertThatThrownBy(() -> TestInputs.open(list, "--flat-field=" + dead))
        .hasMessageContainingAll("dead.png", "y 2, x 3");
    assertThatThrownBy(() -> TestInputs.open(list, "--flat-field=" + small))
        .hasMessageContainingAll("small.png", "4 x 4");
    assertThatThrownBy(() -> TestInputs.open(list, "--flat-field=auto"))
        .hasMessageContaining("at least 4");
  }

  @Test
  void planesThatWereNotAcquiredNeitherEnterTheEstimateNorAreCorrected() {
    Coords shape = TILE.with(Axis.Z, 3);
    Source stack =
        new FirstPlaneOnly(
            Outputs.source(
                ImageInfo.of("field", shape, VoxelType.INT16),
                Specimen.computed(shape, VoxelType.INT16, at -> at.z() == 0 ? 110 : 0)));
    Dataset fields = Outputs.dataset(stack, stack, stack, stack);
    Dataset dark =
        Outputs.dataset(
            Outputs.source(
                ImageInfo.of("dark", TILE, VoxelType.INT16),
                Specimen.computed(TILE, VoxelType.INT16, _ -> 10)));
    Settings settings = Settings.parse(List.of("--flat-field=auto", "--dark-frame=dark.tif"));

    Dataset corrected = new CorrectLight(settings, fields, _ -> dark).apply(fields);

    SourceContract.check(
        corrected.sources().getFirst(),
        Specimen.computed(shape, VoxelType.INT16, at -> at.z() == 0 ? 100 : 0));
  }

  private record FirstPlaneOnly(Source stored) implements Source {
    @Override
    public ImageInfo info() {
      return stored.info();
    }

    @Override
    public Layout layout() {
      return stored.layout();
    }

    @Override
    public Reader newReader(ReadMeter meter) {
      return stored.newReader(meter);
    }

    @Override
    public boolean isAcquired(Box region) {
      return region.min().z() == 0;
    }
  }

  @Test
  void theLightIsEstimatedFromTilesOfDifferentBrightnessWithObjectsInThem() {
    ToDoubleFunction<Coords> light =
        at -> 1 - Math.pow((at.y() - 15) / 50.0, 2) - Math.pow((at.x() - 24) / 60.0, 2);
    Source[] tiles = new Source[12];
    for (int i = 0; i < tiles.length; i++) {
      Block objects = Specimen.grains(TILE, VoxelType.UINT8, i);
      int background = 1000 + 100 * i;
      Block voxels =
          Specimen.computed(
              TILE,
              VoxelType.UINT16,
              at -> light.applyAsDouble(at) * (objects.valueAt(at) > 210 ? 9000 : background));
      tiles[i] = Outputs.source(ImageInfo.of("tile", TILE, VoxelType.UINT16), voxels);
    }
    Dataset all = Outputs.dataset(tiles);

    Dataset corrected =
        new CorrectLight(Settings.parse(List.of("--flat-field=auto")), all, _ -> all).apply(all);

    Block first = Voxels.readAll(corrected.sources().getFirst());
    DoubleSummaryStatistics background = new DoubleSummaryStatistics();
    first
        .box()
        .positions()
        .forEach(
            at ->
                Optional.of(first.valueAt(at)).filter(v -> v < 3000).ifPresent(background::accept));
    assertThat(background.getMax() / background.getMin()).isBetween(1.0, 1.04);
  }
}
