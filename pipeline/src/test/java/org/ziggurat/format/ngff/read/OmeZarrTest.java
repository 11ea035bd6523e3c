package org.ziggurat.format.ngff.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.chunked.Fixtures.image;
import static org.ziggurat.format.chunked.Fixtures.json;
import static org.ziggurat.format.chunked.Fixtures.zarrArray;
import static org.ziggurat.testing.TestInputs.assertRefused;
import static org.ziggurat.testing.TestInputs.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.image.Block;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class OmeZarrTest {
  private static final String YX = "[{'name':'y','type':'space'},{'name':'x','type':'space'}]";

  private final Block base = Voxels.random(new Coords(1, 2, 1, 6, 8), VoxelType.UINT16, 1);
  private final Block half = Voxels.random(new Coords(1, 2, 1, 3, 4), VoxelType.UINT16, 2);
  @TempDir Path root;

  private void writePyramid() {
    json(
        root.resolve(".zattrs"),
        """
        {'multiscales':[{'version':'0.4','name':'embryo',
          'axes':[{'name':'x','type':'space','unit':'nanometer'},{'name':'y','type':'space','unit':'pixel'},
                  {'name':'stain','type':'channel'}],
          'coordinateTransformations':[{'type':'scale','scale':[2,1,1]}],
          'datasets':[
            {'path':'s0','coordinateTransformations':[{'type':'scale','scale':[250,3,1]},
                                                      {'type':'translation','translation':[1000,0,0]}]},
            {'path':'s1','coordinateTransformations':[{'type':'scale','scale':[500,6,1]}]}]}],
         'omero':{'channels':[{'label':'DAPI','color':'0000ff'},{'label':7}]}}\
        """);
    zarrArray(root.resolve("s0"), base, "xyc");
    zarrArray(root.resolve("s1"), half, "xyc");
  }

  private static Block writePlane(Path group, int seed, String more) {
    Block plane = Voxels.random(Coords.zyx(1, 3, 4), VoxelType.UINT8, seed);
    json(
        group.resolve(".zattrs"),
        "{'multiscales':[{'axes':" + YX + ",'datasets':[{'path':'0'}]" + more + "}]}");
    zarrArray(group.resolve("0"), plane, "yx");
    return plane;
  }

  @Test
  void axesCalibrationAndChannelsComeFromTheMetadata() {
    writePyramid();
    Source image = image(root);
    SourceContract.check(image, base);
    assertThat(open(root).format()).isEqualTo("OME-Zarr 0.4");
    assertThat(image.info().name()).isEqualTo("embryo");
    assertThat(image.info().calibration().x()).isEqualTo(new Spacing(0.5, 2, true));
    assertThat(image.info().calibration().y()).isEqualTo(new Spacing(3, 0, false));
    assertThat(image.info().channels()).extracting(Channel::name).containsExactly("DAPI", "7");
    assertThat(image.info().channels().getFirst().rgb()).isEqualTo(0x0000FF);
    SourceContract.check(image.reductions().getFirst(), half);
  }

  @Test
  void coarserLevelsAreNotTouchedUntilTheyAreWanted() {
    writePyramid();
    json(root.resolve("s1/.zarray"), "{");
    Source image = image(root);
    Voxels.assertSame(Voxels.readAll(image), base);
    assertThatThrownBy(image::reductions).hasMessageContaining("s1");
  }

  @Test
  void aLevelOpenedAloneKeepsItsAxesAndScale() {
    writePyramid();
    Source level = image(root.resolve("s1/.zarray"));
    Voxels.assertSame(Voxels.readAll(level), half);
    assertThat(level.info().calibration().x().step()).isEqualTo(1);
  }

  @Test
  void labelsKeepTheirOwnGrid() {
    writePyramid();
    json(root.resolve("labels/.zattrs"), "{'labels':['nuclei','deleted']}");
    Block mask = writePlane(root.resolve("labels/nuclei"), 3, "");
    Dataset dataset = TestInputs.open(root.resolve(".zattrs"), "--fill-gaps");
    assertThat(dataset.series().getFirst().labels()).hasSize(1);
    Source label = dataset.series().getFirst().labels().getFirst();
    assertThat(label.info().name()).isEqualTo("nuclei");
    assertThat(label.info().kind()).isEqualTo(ImageInfo.Kind.LABELS);
    Voxels.assertSame(Voxels.readAll(label), mask);
    assertThat(dataset.notes()).singleElement().asString().contains("deleted");
    assertThat(image(root.resolve("labels/nuclei")).info().kind()).isEqualTo(ImageInfo.Kind.LABELS);
    assertThat(image(root.resolve("labels/nuclei/0")).info().kind())
        .isEqualTo(ImageInfo.Kind.LABELS);
  }

  private Block writePlate() {
    json(
        root.resolve(".zattrs"),
        """
        {'bioformats2raw.layout':3,'plate':{'name':'screen','rows':[{'name':'A'},{'name':'B'}],
         'columns':[{'name':'1'},{'name':'2'},{'name':'3'}],'wells':[{'path':'B/3'},{'path':'A/1'},{'path':'A/2'}]}}\
        """);
    json(root.resolve("B/3/.zattrs"), "{'well':{'images':[{'path':'0'},{'path':'1'}]}}");
    json(root.resolve("A/1/.zattrs"), "{'well':{'images':[]}}");
    json(root.resolve("A/2/.zattrs"), "{'well':{'images':[{'path':'0'}]}}");
    writePlane(root.resolve("B/3/0"), 1, "");
    writePlane(root.resolve("B/3/1"), 2, "");
    return writePlane(root.resolve("A/2/0"), 3, "");
  }

  @Test
  void aSparsePlateKeepsItsRowsAndColumns() {
    Block last = writePlate();
    Dataset dataset = open(root);
    assertThat(dataset.plate())
        .contains(
            new Plate(
                "screen",
                List.of("A", "B"),
                List.of("1", "2", "3"),
                List.of(new Plate.Well(1, 2, List.of(0, 1)), new Plate.Well(0, 1, List.of(2)))));
    Voxels.assertSame(Voxels.readAll(dataset.series().get(2).image()), last);
    assertThat(open(root.resolve("B/3")).series()).hasSize(2);
  }

  @Test
  void aPlateThatHasLostAFieldIsIncomplete() throws IOException {
    writePlate();
    Files.move(root.resolve("B/3/1"), root.resolve("elsewhere"));
    assertRefused(root, "the field \"1\" is missing");
  }

  @Test
  void aCollectionIsInNumericOrderAndHasNoGaps() throws IOException {
    json(root.resolve(".zattrs"), "{'bioformats2raw.layout':3}");
    List<Block> planes =
        IntStream.range(0, 11).mapToObj(i -> writePlane(root.resolve("" + i), i, "")).toList();
    Voxels.assertSame(Voxels.readAll(open(root).series().get(10).image()), planes.get(10));
    Files.move(root.resolve("4"), root.resolve("elsewhere"));
    assertRefused(root, "the image \"4\" is missing");
  }

  @Test
  void aPlainGroupOffersItsArraysAndPointsOutATrailingThree() {
    json(root.resolve(".zgroup"), "{'zarr_format':2}");
    zarrArray(root.resolve("photo"), Voxels.random(Coords.zyx(4, 5, 3), VoxelType.UINT8, 1), "zyx");
    zarrArray(root.resolve("times"), Voxels.random(Coords.zyx(1, 1, 9), VoxelType.FLOAT64, 1), "x");
    Dataset dataset = open(root);
    assertThat(dataset.series())
        .extracting(series -> series.image().info().name())
        .containsExactly("photo");
    assertThat(String.join(" ", dataset.notes()))
        .contains("may be colour", "times is not an image");
  }

  @Test
  void spatialDataElementsAreSeriesWithTheGlobalTransform() {
    json(root.resolve(".zattrs"), "{'spatialdata_attrs':{'version':'0.1'}}");
    String microns = YX.replace("'space'", "'space','unit':'micrometer'");
    writePlane(
        root.resolve("images/he"),
        1,
        """
        ,'coordinateTransformations':[
          {'type':'scale','scale':[9,9],'input':{'axes':%1$s},'output':{'name':'other','axes':%1$s}},
          {'type':'affine','affine':[[2,0,5],[0,3,7]],'input':{'axes':%1$s},'output':{'name':'global','axes':%2$s}}]\
        """
            .formatted(YX, microns));
    writePlane(root.resolve("labels/cells"), 2, "");
    Dataset dataset = open(root);
    assertThat(dataset.format()).isEqualTo("SpatialData");
    assertThat(image(root).info().calibration().x()).isEqualTo(new Spacing(3, 7, true));
    assertThat(dataset.series())
        .extracting(series -> series.image().info().kind())
        .containsExactly(ImageInfo.Kind.INTENSITY, ImageInfo.Kind.LABELS);
  }

  @Test
  void aPathThatLeavesTheStoreIsRefused() {
    writePlane(root.resolve("secret"), 1, "");
    json(root.resolve("store/.zattrs"), "{'multiscales':[{'datasets':[{'path':'../secret/0'}]}]}");
    assertRefused(root.resolve("store"), "leads out of it");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void groupsInALoopAreRefused() throws IOException {
    json(root.resolve(".zgroup"), "{'zarr_format':2}");
    Files.createSymbolicLink(root.resolve("again"), root);
    assertRefused(root, "loop");
  }

  @Test
  void anUnfinishedOutputIsRefusedAndSoAreItsParts() throws IOException {
    writePyramid();
    Files.delete(root.resolve(".zattrs"));
    Files.createDirectory(root.resolve(".ziggurat"));
    assertRefused(root, "unfinished");
    assertRefused(root.resolve("s0"), "unfinished");
  }
}
