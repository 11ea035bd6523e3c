package org.ziggurat.format.ngff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.ngff.NgffFixtures.CZYX;
import static org.ziggurat.format.ngff.NgffFixtures.VOLUME;
import static org.ziggurat.format.ngff.NgffFixtures.ome;
import static org.ziggurat.format.ngff.NgffFixtures.parsed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.format.chunked.Fixtures;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.util.json.JsonValue;

/** Every voxel keeps its place, however the source says where that is. */
class PlacementTest {
  @TempDir Path folder;

  private Path convert(Path input, String name, String... arguments) {
    Outputs.convert(input, folder.resolve(name), arguments);
    return folder.resolve(name);
  }

  private static ImageInfo info(Path path) {
    return TestInputs.image(path).info();
  }

  private static void assertPlaced(ImageInfo info, double... rows) {
    assertThat(info.toSpace().toList().stream().mapToDouble(Double::doubleValue).toArray())
        .containsExactly(rows, within(1e-9));
  }

  private static JsonValue level(Path image, int level) throws IOException {
    return ome(image)
        .get("multiscales")
        .get(0)
        .get("datasets")
        .get(level)
        .get("coordinateTransformations");
  }

  @Test
  void aNegativeScaleStaysOneInEveryLevelMaskAndCrop() throws IOException {
    Path input = NgffFixtures.image(folder.resolve("in.zarr"), "[1,2,-0.5,0.25]", "");
    NgffFixtures.image(
        NgffFixtures.bare(input.resolve("labels"), "'labels':['cells']").resolve("cells"),
        "[1,2,-0.5,0.25]",
        "");
    assertThat(info(input).calibration().y()).isEqualTo(new Spacing(0.5, -400, true));
    Path output = convert(input, "out.zarr", "--levels=2", "--downsample-axes=xy", "--crop=y=2:6");
    for (Path image : List.of(output, output.resolve("labels/cells"))) {
      assertThat(level(image, 0).get(0).get("scale").raw())
          .isEqualTo(parsed("[1.0,1.0,2.0,-0.5,0.25]"));
      assertThat(level(image, 0).get(1).get("translation").get(3).asDouble()).isEqualTo(399);
      assertThat(level(image, 1).get(0).get("scale").get(3).asDouble()).isEqualTo(-1);
      assertThat(level(image, 1).get(1).get("translation").get(3).asDouble()).isEqualTo(398.75);
    }
    assertPlaced(info(output.resolve("1")), 2, 0, 0, 6, 0, -1, 0, 398.75, 0, 0, 0.5, -29.875);
  }

  private Path spatialData(String... transforms) {
    Path store =
        NgffFixtures.bare(folder.resolve("in.zarr"), "'spatialdata_attrs':{'version':'0.1'}");
    NgffFixtures.group(
        store.resolve("images/stain"),
        "'multiscales':[{'axes':%s,'datasets':[{'path':'0'}],'coordinateTransformations':[%s]}]"
            .formatted(CZYX, String.join(",", transforms)));
    return store;
  }

  private static String affine(String system, String output, String rows) {
    Function<String, String> axes =
        letters ->
            Stream.of(letters.split(""))
                .map(name -> "{'name':'" + name + "','unit':'unit'}")
                .toList()
                .toString();
    return "{'type':'affine','affine':%s,'input':{'axes':%s},'output':{'name':'%s','axes':%s}}"
        .formatted(rows, axes.apply("cyx"), system, axes.apply(output));
  }

  @Test
  void aSpatialDataMirrorBecomesANegativeScale() throws IOException {
    Path output =
        convert(
            spatialData(affine("global", "cxy", "[[1,0,0,0],[0,0,0.25,200],[0,-0.5,0,100]]")),
            "out.zarr");
    assertThat(level(output, 0).raw())
        .isEqualTo(
            parsed(
                "[{'type':'scale','scale':[1.0,1.0,1.0,-0.5,0.25]},{'type':'translation','translation':[0.0,0.0,0.0,100.0,200.0]}]"));
  }

  @Test
  void aRotationAndEveryCoordinateSystemSurviveBothFormats() throws IOException {
    Path input =
        spatialData(
            affine("slide", "cyx", "[[1,0,0,0],[0,2,0,1],[0,0,2,3]]"),
            affine("global", "cyx", "[[1,0,0,0],[0,0.4,-0.3,100],[0,0.3,0.4,200]]"));
    assertPlaced(info(input), 1, 0, 0, 0, 0, 0.4, -0.3, 100, 0, 0.3, 0.4, 200);
    Path between = convert(input, "between.ome.zarr");
    assertThat(info(between).metadata()).isEqualTo(info(input).metadata());
    Path element = convert(between, "out.sdata.zarr").resolve("images/stain");
    assertThat(info(element).metadata()).isEqualTo(info(input).metadata());

    // Other programs go by the standard transforms alone.
    Outputs.edit(element.resolve("zarr.json"), "\"ziggurat_metadata\": \\{", "\"other\": {");
    ImageInfo standard = info(element);
    assertPlaced(standard, 1, 0, 0, 0, 0, 0.4, -0.3, 100, 0, 0.3, 0.4, 200);
    Transform slide = standard.metadata().transforms().getLast();
    assertThat(slide.system()).isEqualTo("slide");
    assertPlaced(
        standard.withMetadata(metadata -> metadata.transforms(List.of(slide))),
        1,
        0,
        0,
        0,
        0,
        2,
        0,
        1,
        0,
        0,
        2,
        3);
  }

  @Test
  void aLaterEditOfTheStandardScaleWins() throws IOException {
    Transform shifted =
        new Transform("stage", Affine.scaling(1, -1, 1).then(Affine.translation(0, 7, 0)));
    ImageInfo written =
        ImageInfo.of("a", VOLUME.box().shape(), VOLUME.type())
            .withCalibration(Calibration.micrometres(2, 0.375, 0.25))
            .withMetadata(metadata -> metadata.transforms(List.of(shifted)));
    Path output = Outputs.save(Outputs.source(written, VOLUME), folder.resolve("a.zarr"));
    assertThat(info(output)).isEqualTo(written);
    Outputs.edit(output.resolve("zarr.json"), "-0\\.375", "-0.5");
    assertPlaced(info(output), 2, 0, 0, 0, 0, -0.5, 0, 7, 0, 0, 0.25, 0);
  }

  private Path version06(String dataset, String shared) {
    return NgffFixtures.group(
        folder.resolve("in.zarr"),
        """
        'ome':{'version':'0.6rc0','multiscales':[{'coordinateSystems':[{'name':'world','axes':%s},{'name':'physical','axes':%s}],
        'datasets':[{'path':'0','coordinateTransformations':[{%s,'input':{'path':'0'},'output':{'name':'physical'}}]}],
        'coordinateTransformations':[%s]}]}\
        """
            .formatted(CZYX.replace("micro", "milli"), CZYX, dataset, shared));
  }

  @Test
  void version06HasTheAxesAndTheSequenceOfItsCoordinateSystem() {
    Path input =
        version06(
            "'type':'sequence','transformations':[{'type':'scale','scale':[1,2,0.5,0.25]},{'type':'translation','translation':[0,1,2,3]}]",
            "");
    assertThat(TestInputs.open(input).format()).isEqualTo("OME-Zarr 0.6rc0");
    ImageInfo output = info(convert(input, "out.zarr"));
    assertPlaced(output, 2, 0, 0, 1, 0, 0.5, 0, 2, 0, 0, 0.25, 3);
    assertThat(output.calibration().x().physical()).isTrue();
    assertThat(output.metadata().transforms()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'type':'rotation','rotation':[[1,0,0,0],[0,1,0,0],[0,0,0,-1],[0,0,1,0]]",
        "'type':'affine','affine':[[1,0,0,0,0],[0,1,0,0,0],[0,0,0,-1,0],[0,0,1,0,0]]",
        "'type':'sequence','transformations':[{'type':'mapAxis','mapAxis':[0,1,3,2]},{'type':'scale','scale':[1,1,-1,1]}]"
      })
  void version06KeepsItsVoxelSizeUnderARotation(String step) {
    Path input =
        version06(
            "'type':'scale','scale':[1,2,0.5,0.25]",
            "{" + step + ",'input':'physical','output':'world'}");
    ImageInfo output = info(convert(input, "out.zarr"));
    assertThat(output.calibration()).isEqualTo(Calibration.micrometres(2, 0.5, 0.25));
    assertPlaced(output, 2000, 0, 0, 0, 0, 0, -250, 0, 0, 500, 0, 0);
    assertThat(output.metadata().transforms())
        .extracting(Transform::system)
        .containsExactly("world", "physical");
  }

  @Test
  void aTransformThatIsNotAffineIsNamed() {
    Path input =
        version06(
            "'type':'identity'",
            "{'type':'displacements','path':'field','input':'physical','output':'world'}");
    assertThat(TestInputs.open(input).notes())
        .singleElement()
        .asString()
        .contains("not an affine map");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'axis_names':['c^','z','y','x'],'voxel_size':[40,8,4],'offset':[400,1600,2400],'units':['nm','nm','nm']",
        "'resolution':[1,40,8,4],'offset':[0,400,1600,2400],'unit':'nm'",
        "'transform':{'ordering':'F','scale':[4,8,40],'translate':[2400,1600,400],'units':['nm','nm','nm']}",
        "'element_size_um':[0.04,0.008,0.004],'offset':[0.4,1.6,2.4]",
        "'axes':['x','y','z'],'resolution':[4,8,40],'offset':[2400,1600,400],'units':['nm','nm','nm']"
      })
  void aPlainArrayHasTheVoxelSizeOfItsAttributes(String attributes) {
    Path input = folder.resolve("raw.zarr");
    Fixtures.zarrArray(input, VOLUME, "czyx");
    Fixtures.json(input.resolve(".zattrs"), "{'stain':'osmium'," + attributes + "}");
    ImageInfo output = info(convert(input, "out.zarr"));
    assertPlaced(output, 0.04, 0, 0, 0.4, 0, 0.008, 0, 1.6, 0, 0, 0.004, 2.4);
    assertThat(output.calibration().z().physical()).isTrue();
    assertThat(output.metadata().user().attributes()).isEqualTo(Map.of("stain", "osmium"));
  }

  @Test
  void aPlainArrayWithoutAUnitGetsNone() {
    Fixtures.zarrArray(folder, VOLUME, "czyx");
    Fixtures.json(folder.resolve(".zattrs"), "{'resolution':[40,8,4]}");
    assertThat(info(folder).calibration().z()).isEqualTo(new Spacing(40, 0, false));
  }
}
