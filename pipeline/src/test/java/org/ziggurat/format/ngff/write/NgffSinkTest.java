package org.ziggurat.format.ngff.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Element;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.NaivePyramid;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;
import org.ziggurat.testing.ZarrOracle;
import org.ziggurat.util.json.JsonValue;

class NgffSinkTest {
  private static final Block IMAGE = Voxels.random(Coords.zyx(1, 20, 20), VoxelType.UINT8, 1);
  private static final Block MASK =
      NaivePyramid.awkwardImage(Coords.zyx(1, 10, 10), VoxelType.UINT32, new SplittableRandom(1));

  @TempDir Path output;

  private static Source source(String name, Block voxels, ImageInfo.Kind kind) {
    return new MemorySource(
        ImageInfo.of(name, voxels.box().shape(), voxels.type()).withKind(kind),
        voxels,
        Coords.ONES);
  }

  private static Series image(String name) {
    return Series.of(source(name, IMAGE, ImageInfo.Kind.INTENSITY));
  }

  private ZarrOracle write(Dataset dataset, NgffDriver driver) throws IOException {
    Settings settings = Settings.parse(List.of("--chunks=1,8,8", "--no-sync"));
    Job job = new Job("test", output.toString(), settings.with(Options.FORMAT, driver.format()));
    try (Conversion conversion = Conversion.prepare(job, dataset)) {
      conversion.run();
    }
    try (Verification verification =
        Verification.againstReceipt(output.toString(), Settings.DEFAULTS)) {
      verification.run();
    }
    return ZarrOracle.of(output);
  }

  private static JsonValue ome(ZarrOracle zarr, NgffDriver driver, String group) {
    return driver == NgffDriver.V04
        ? zarr.json(group + ".zattrs")
        : zarr.json(group + "zarr.json").get("attributes").get("ome");
  }

  @ParameterizedTest
  @EnumSource
  void labelsKeepTheirGridGetTheImagesLevelsAndStayInTheirFolder(NgffDriver driver)
      throws IOException {
    List<Source> labels =
        Stream.of("../x", "X", "nul")
            .map(name -> source(name, MASK, ImageInfo.Kind.LABELS))
            .toList();

    ZarrOracle zarr =
        write(
            Dataset.of("test", List.of(new Series(image("a").image(), labels)), List.of()), driver);

    assertThat(ome(zarr, driver, "labels/").get("labels").raw())
        .isEqualTo(List.of("x", "X_2", "xnul"));
    JsonValue multiscale = ome(zarr, driver, "labels/x/").get("multiscales").get(0);
    assertThat(multiscale.get("name").asText()).isEqualTo("../x");
    assertThat(multiscale.get("datasets").items()).hasSize(3);
    Voxels.assertSame(
        zarr.read("labels/x/1", MASK.type()),
        NaivePyramid.reduce(MASK, Coords.zyx(1, 2, 2), Downsample.MODE));
  }

  @ParameterizedTest
  @EnumSource
  void aSparsePlateStaysAPlateWhateverOrderItsImagesComeIn(NgffDriver driver) throws IOException {
    List<Series> series =
        List.of(image("a"), Series.of(source("b", MASK, ImageInfo.Kind.INTENSITY)), image("c"));
    List<Plate.Well> wells =
        List.of(new Plate.Well(1, 0, List.of(1)), new Plate.Well(0, 2, List.of(2, 0)));
    Plate plate = new Plate("screen", List.of("A", "B"), List.of("1", "2", "3/"), wells);

    ZarrOracle zarr =
        write(Dataset.of("test", series, List.of()).withPlate(Optional.of(plate)), driver);

    assertThat(ome(zarr, driver, "").get("plate").get("wells").get(1).raw())
        .isEqualTo(Map.of("path", "A/3", "rowIndex", 0, "columnIndex", 2));
    assertThat(ome(zarr, driver, "A/3/1/").get("multiscales").get(0).get("name").asText())
        .isEqualTo("a");
    Voxels.assertSame(zarr.read("B/1/0/0", MASK.type()), MASK);
  }

  @Test
  void aCollectionsXmlKeepsNamesAsText() throws Exception {
    ZarrOracle zarr =
        write(
            Dataset.of("test", List.of(image("<a&b> \"µ\"\u0001"), image("b")), List.of()),
            NgffDriver.V05);

    assertThat(ome(zarr, NgffDriver.V05, "").get("bioformats2raw.layout").asLong()).isEqualTo(3);
    Element first =
        (Element)
            DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(output.resolve("OME/METADATA.ome.xml").toFile())
                .getElementsByTagName("Image")
                .item(0);
    assertThat(first.getAttribute("Name")).isEqualTo("<a&b> \"µ\" ");
  }

  @Test
  void onlyAxesThatAreCalibratedGetAUnit() throws IOException {
    ImageInfo info =
        image("a").image().info().withCalibration(Calibration.micrometres(Double.NaN, 0.5, 0.5));

    ZarrOracle zarr =
        write(SmallTasks.datasetOf(new MemorySource(info, IMAGE, Coords.ONES)), NgffDriver.V04);

    assertThat(ome(zarr, NgffDriver.V04, "").get("multiscales").get(0).get("axes").items())
        .extracting(axis -> axis.get("unit").asText("none"))
        .containsExactly("none", "none", "none", "micrometer", "micrometer");
  }
}
