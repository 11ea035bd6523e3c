package org.ziggurat.format.bdv.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.chunked.Fixtures.json;
import static org.ziggurat.format.chunked.Fixtures.n5Dataset;
import static org.ziggurat.testing.TestInputs.open;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedGrid;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

/** Every voxel of a BigDataViewer dataset lies where its registration puts it. */
class RegistrationTest {
  private static final Coords SHAPE = Coords.zyx(2, 4, 6);
  private static final String IDENTITY = "1 0 0 0 0 1 0 0 0 0 1 0";

  @TempDir Path folder;

  @BeforeEach
  void writeTwoSetupsAtTwoTimes() {
    for (int view = 0; view < 4; view++) {
      Path volume = folder.resolve("a b.n5/setup" + view / 2 + "/timepoint" + view % 2 + "/s0");
      n5Dataset(volume, Voxels.random(SHAPE, VoxelType.UINT8, view), SHAPE, false, "");
    }
  }

  /** The voxel size is a unit and three numbers, or empty. */
  private static String setup(int id, int channel, int tile, String voxel) {
    String size =
        voxel.replaceFirst("(\\w+) (.*)", "<voxelSize><unit>$1</unit><size>$2</size></voxelSize>");
    return "<ViewSetup><id>%d</id>%s<attributes><channel>%d</channel><tile>%d</tile></attributes></ViewSetup>"
        .formatted(id, size, channel, tile);
  }

  /**
   * The chain's transforms are parted by semicolons, and one that starts with = is the calibration.
   */
  private static String view(int setup, int time, String chain) {
    StringBuilder xml = new StringBuilder();
    for (String each : chain.split("; *", -1)) {
      xml.append(
          "<ViewTransform type='affine'><Name>%s</Name><affine>%s</affine></ViewTransform>"
              .formatted(each.startsWith("=") ? "calibration" : "other", each.replace("=", "")));
    }
    return "<ViewRegistration timepoint='%d' setup='%d'>%s</ViewRegistration>"
        .formatted(time, setup, xml);
  }

  private Dataset dataset(String container, String setups, String views) {
    return open(
        json(
            folder.resolve("a.xml"),
            """
            <SpimData><BasePath type='relative'>.</BasePath><SequenceDescription>
            <ImageLoader format='bdv.n5'><n5>%s</n5></ImageLoader><ViewSetups>%s</ViewSetups>
            <Timepoints type='range'><first>0</first><last>1</last></Timepoints>
            </SequenceDescription><ViewRegistrations>%s</ViewRegistrations></SpimData>
            """
                .formatted(container, setups, views)));
  }

  private Dataset dataset(String setups, String views) {
    return dataset("a b.n5", setups, views);
  }

  private static ImageInfo first(Dataset dataset) {
    return dataset.sources().getFirst().info();
  }

  @Test
  void tilesKeepTheirPositionsWithoutAVoxelSize() {
    Dataset tiles =
        dataset(
            setup(0, 0, 0, "") + setup(1, 0, 1, ""),
            view(0, 0, IDENTITY) + view(1, 0, "1 0 0 36 0 1 0 -2 0 0 1 1"));

    assertThat(tiles.sources())
        .extracting(tile -> tile.info().calibration().toAffine())
        .containsExactly(Affine.IDENTITY, Affine.translation(1, -2, 36));
    assertThat(first(tiles).calibration()).isEqualTo(Calibration.NONE);
    assertThat(tiles.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # Without a voxel size: a chain, a mirror and a quarter turn.
          '' | 2 0 0 0 0 2 0 0 0 0 2 0; 1 0 0 5 0 1 0 6 0 0 3 7 | 2 0 0 10 0 2 0 12 0 0 6 14
          '' | -1 0 0 50 0 1 0 0 0 0 1 0 | -1 0 0 50 0 1 0 0 0 0 1 0
          '' | 0 -1 0 9 1 0 0 3 0 0 2 0 | 0 -1 0 9 1 0 0 3 0 0 2 0
          pixel 1 1 1 | 2 0 0 1 0 2 0 0 0 0 2 0 | 2 0 0 1 0 2 0 0 0 0 2 0
          # In the voxel size's unit.
          nm 500 500 2000 | 500 0 0 1000 0 -500 0 0 0 0 2000 0 | .5 0 0 1 0 -.5 0 0 0 0 2 0
          um .5 .5 .5 | .5 0 0 0 0 .5 0 0 0 0 .5 0; 1 0 0 8 0 1 0 0 0 0 1 0 | .5 0 0 4 0 .5 0 0 0 0 .5 0
          um .5 .5 2 | 2 0 0 7 0 2 0 0 0 0 2 0; .5 0 0 0 0 .5 0 0 0 0 2 0 | 1 0 0 7 0 1 0 0 0 0 4 0
          um .5 .5 2 | .51 0 0 7 0 .49 0 0 0 0 2 0 | .51 0 0 7 0 .49 0 0 0 0 2 0
          um .5 .5 2 | .5 0 1 7 0 .5 0 0 0 0 2 0 | .5 0 1 7 0 .5 0 0 0 0 2 0
          # In the voxel's smallest side, as BigStitcher writes.
          um .5 .5 2 | 0 0 1 10 0 1 0 0 -1 0 0 0; =1 0 0 0 0 1 0 0 0 0 4 0 | 0 0 2 5 0 .5 0 0 -.5 0 0 0
          um .5 .5 2 | 2 0 0 8 0 2 0 0 0 0 2 0; =1 0 0 0 0 1 0 0 0 0 4 0 | 1 0 0 4 0 1 0 0 0 0 4 0
          um 1 1 4 | 1 0 0 10 0 1 0 0 0 0 1 0; =2 0 0 0 0 2 0 0 0 0 8 0 | 1 0 0 5 0 1 0 0 0 0 4 0
          # In voxels.
          um .5 .5 2 | 1 0 0 10 0 -1 0 0 0 0 1 3 | .5 0 0 5 0 -.5 0 0 0 0 2 6
          # A plane without depth.
          um .5 .5 0 | .5 0 0 3 0 .5 0 0 0 0 0 0 | .5 0 0 3 0 .5 0 0 0 0 1 0
          """)
  void aChainOfTransformsIsKeptWhole(String voxel, String chain, String expected) {
    Dataset dataset = dataset(setup(0, 0, 0, voxel), view(0, 0, chain) + view(0, 1, chain));

    Affine wanted = StatedGrid.affineWithXFirst(MetadataText.numbers(expected)).orElseThrow();
    assertThat(first(dataset).toSpace().toList())
        .zipSatisfy(wanted.toList(), (a, b) -> assertThat(a).isCloseTo(b, within(1e-12)));
    assertThat(first(dataset).calibration().x().physical()).isEqualTo(voxel.matches("[un]m.*"));
    assertThat(dataset.notes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 0 0", "1 1 0 0 1 1 0 0 0 0 1 0", "NaN 0 0 0 0 1 0 0 0 0 1 0"})
  void anUnusableRegistrationIsNoted(String affine) {
    Dataset dataset = dataset(setup(0, 0, 0, "um .5 .5 2"), view(0, 0, affine));

    assertThat(first(dataset).calibration()).isEqualTo(Calibration.micrometres(2, 0.5, 0.5));
    assertThat(dataset.notes()).singleElement().asString().contains("setup 0", "left out");
  }

  @Test
  void channelsThatLieApartStayApart() {
    Dataset dataset =
        dataset(
            setup(0, 0, 0, "") + setup(1, 1, 0, ""),
            view(0, 0, IDENTITY) + view(1, 0, "1 0 0 0.4 0 1 0 0 0 0 1 0"));

    assertThat(dataset.sources())
        .extracting(image -> image.info().calibration().x().origin())
        .containsExactly(0.0, 0.4);
    assertThat(dataset.notes()).singleElement().asString().contains("kept apart");
  }

  @Test
  void driftIsKeptAsPositions() {
    Dataset dataset =
        dataset(
            setup(0, 0, 0, "um 2 2 2"),
            view(0, 1, "2 0 0 9 0 2 0 0 0 0 2 0") + view(0, 0, "2 0 0 4 0 2 0 0 0 0 2 0"));

    assertThat(first(dataset).calibration().x()).isEqualTo(new Spacing(2, 4, true));
    assertThat(first(dataset).metadata().planes().stated(PlaneTable.Column.POSITION_X))
        .containsExactly(4.0, 9.0);
    assertThat(dataset.notes()).singleElement().asString().endsWith("planes' positions.");
  }

  @Test
  void aRotationOverTimeIsNamedAsLeftOut() {
    Dataset dataset =
        dataset(setup(0, 0, 0, ""), view(0, 0, IDENTITY) + view(0, 1, "0 1 0 0 -1 0 0 0 0 0 1 0"));

    assertThat(dataset.notes())
        .singleElement()
        .asString()
        .contains("rotation and scale are left out");
  }

  @Test
  void theContainerMayBeAUri() {
    String uri = folder.resolve("a b.n5").toUri().toString();
    for (String container :
        List.of("a%20b.n5", "a%20b.n5/", uri, uri.replace("///", "/"), "file:/moved/a%20b.n5/")) {
      assertThat(first(dataset(container, setup(0, 0, 0, ""), "")).shape())
          .isEqualTo(SHAPE.with(Axis.T, 2));
    }
  }
}
