package org.ziggurat.format.bdv.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.chunked.Fixtures.image;
import static org.ziggurat.format.chunked.Fixtures.json;
import static org.ziggurat.format.chunked.Fixtures.n5Dataset;
import static org.ziggurat.format.hdf5.read.Hdf5Fixtures.ramp;
import static org.ziggurat.format.hdf5.read.Hdf5Fixtures.unpack;
import static org.ziggurat.testing.TestInputs.assertRefused;
import static org.ziggurat.testing.TestInputs.open;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class BigDataViewerTest {
  private static final String HDF5 =
      "<ImageLoader format='bdv.hdf5'><hdf5 type='relative'>views.h5</hdf5></ImageLoader>";
  private static final String MISSING =
      "<MissingViews><MissingView timepoint='1' setup='2'/></MissingViews>";

  private final Block stored = ramp(new Coords(2, 3, 2, 4, 6), VoxelType.UINT16, 40_000);
  @TempDir Path folder;

  /** Setups 0 and 1 are channels of one tile, and setup 2 is another tile. */
  private Path writeXml(String loader, String more) {
    String setup =
        """
        <ViewSetup><id>%d</id><name>%1$d</name><voxelSize><unit>µm</unit><size>0.5 0.5 2</size></voxelSize>
          <attributes><channel>%d</channel><tile>%d</tile></attributes></ViewSetup>\
        """;
    return json(
        folder.resolve("views.xml"),
        """
        <?xml version='1.0' encoding='UTF-8'?>
        <SpimData version='0.2'><BasePath type='relative'>.</BasePath><SequenceDescription>%s
          <ViewSetups>%s<Attributes name='channel'><Channel><id>1</id><name>561</name></Channel></Attributes></ViewSetups>
          <Timepoints type='pattern'><integerpattern>0-1</integerpattern></Timepoints>%s</SequenceDescription>
          <ViewRegistrations><ViewRegistration timepoint='0' setup='2'>
            <ViewTransform><affine>1 0 0 100 0 1 0 0 0 0 1 8</affine></ViewTransform>
            <ViewTransform><affine>1 0 0 0 0 1 0 0 0 0 4 0</affine></ViewTransform>
          </ViewRegistration></ViewRegistrations></SpimData>\
        """
            .formatted(
                loader,
                setup.formatted(0, 0, 0) + setup.formatted(1, 1, 0) + setup.formatted(2, 0, 1),
                more));
  }

  private Path writeHdf5() throws IOException {
    unpack("part.h5", folder);
    return unpack("views.h5", folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"views.xml", "views.h5"})
  void setupsThatDifferOnlyInChannelAreChannels(String dropped) throws IOException {
    writeHdf5();
    writeXml(HDF5, MISSING);
    Dataset dataset = open(folder.resolve(dropped));
    assertThat(dataset.series()).hasSize(2);
    Source first = dataset.series().getFirst().image();
    SourceContract.check(first, Voxels.crop(stored, stored.box().with(Axis.C, 0, 2)));
    assertThat(first.info().channels())
        .extracting(Channel::name)
        .containsExactly("Channel 0", "561");
    assertThat(first.reductions().getFirst().info().shape()).isEqualTo(new Coords(2, 2, 2, 2, 3));
    assertThat(dataset.files())
        .contains(
            StoragePath.of(folder.resolve("part.h5")), StoragePath.of(folder.resolve("views.xml")));

    Calibration tile = dataset.series().getLast().image().info().calibration();
    assertThat(tile.x()).isEqualTo(new Spacing(0.5, 50, true));
    assertThat(tile.z()).isEqualTo(new Spacing(2, 4, true));
  }

  @Test
  void onlyAViewThatIsListedAsMissingMayBe() throws IOException {
    writeHdf5();
    Dataset dataset = open(writeXml(HDF5, MISSING));
    assertThat(
            Voxels.readAll(dataset.series().getLast().image()).valueAt(new Coords(1, 0, 0, 0, 0)))
        .isZero();
    assertThat(dataset.notes()).singleElement().asString().contains("missing");
    assertRefused(writeXml(HDF5, ""), "t00001/s02/0/cells is missing");
  }

  @Test
  void anN5ContainerIsReadWithOrWithoutItsXml() {
    Path container = folder.resolve("views.n5");
    for (Coords view : Box.of(new Coords(2, 3, 1, 1, 1)).positions()) {
      Block volume =
          Voxels.crop(stored, Box.at(view, Coords.zyx(2, 4, 6)))
              .translate(Coords.ZEROS.minus(view));
      json(
          container.resolve("setup" + view.c() + "/attributes.json"),
          "{'downsamplingFactors':[[1,1,1]]}");
      n5Dataset(
          container.resolve("setup" + view.c() + "/timepoint" + view.t() + "/s0"),
          volume,
          Coords.zyx(2, 3, 4),
          false,
          "");
    }
    SourceContract.check(image(container), stored);
    Path xml =
        writeXml(
            "<ImageLoader format='bdv.n5'><n5 type='relative'>views.n5</n5></ImageLoader>", "");
    SourceContract.check(image(xml), Voxels.crop(stored, stored.box().with(Axis.C, 0, 2)));
  }

  @Test
  void whatIsLackingIsNamed() {
    assertRefused(writeXml(HDF5, ""), "views.h5", "missing");
    assertRefused(writeXml("<ImageLoader format='spimreconstruction.filemap2'/>", ""), "filemap2");
  }

  @Test
  void entitiesAreRefused() {
    assertRefused(
        json(
            folder.resolve("a.xml"),
            "<!DOCTYPE SpimData [<!ENTITY e 'text'>]><SpimData>&e;</SpimData>"),
        "DTD");
  }
}
