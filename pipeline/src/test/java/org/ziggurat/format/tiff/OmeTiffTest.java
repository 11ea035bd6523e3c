package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.tiff.TiffBuilder.tags;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class OmeTiffTest {
  private static final Block IMAGE = Voxels.random(new Coords(1, 2, 3, 4, 6), VoxelType.UINT16, 1);
  private static final String PIXELS =
      "DimensionOrder='XYCZT' Type='uint16' SizeX='6' SizeY='4' SizeZ='3' SizeC='2' SizeT='1'";

  @TempDir Path folder;

  private static String ome(String uuid, String content) {
    return "<?xml version='1.0'?><!-- <Not/> --><OME xmlns='urn:ome' UUID='%s'>%s</OME>"
        .formatted(uuid, content);
  }

  private static String image(String attributes, String content) {
    return "<Image ID='Image:0'><Pixels %s>%s</Pixels></Image>".formatted(attributes, content);
  }

  private Path single(String xml, int pages) throws IOException {
    TiffBuilder tiff = new TiffBuilder();
    for (int i = 0; i < pages; i++) {
      tiff.page(IMAGE, 0, i % 2, i / 2, Tag.DESCRIPTION, i == 0 ? xml : "");
    }
    return tiff.save(folder.resolve("image.ome.tif"));
  }

  /** The image with a file for each z. */
  private static String setImage() {
    String run =
        "<TiffData FirstZ='%1$d' PlaneCount='2'><UUID"
            + " FileName='z%1$d.tif'>id%1$d</UUID></TiffData>";
    return image(PIXELS, run.formatted(0) + run.formatted(1) + run.formatted(2));
  }

  private void writeSet(String content) throws IOException {
    for (int z = 0; z < 3; z++) {
      member(z, ome("id" + z, content));
    }
  }

  private void member(int z, String xml) throws IOException {
    new TiffBuilder()
        .page(IMAGE, 0, 0, z, Tag.DESCRIPTION, xml)
        .page(IMAGE, 0, 1, z)
        .save(folder.resolve("z" + z + ".tif"));
  }

  @Test
  void calibrationChannelsAndPositionCarryOver() throws IOException {
    String sizes =
        " PhysicalSizeX='250' PhysicalSizeXUnit='nm' PhysicalSizeY='0.25' TimeIncrement='500'"
            + " TimeIncrementUnit='ms'";
    String content =
        "<Channel Name='CD3 &lt;µ&gt;' Color='16711935'/><Channel Color='-2147483648'/><TiffData/>"
            + "<Plane TheZ='0' TheC='0' TheT='0' PositionX='2' PositionXUnit='mm' PositionY='7'/>";
    Source source = TestInputs.image(single(ome("", image(PIXELS + sizes, content)), 6));
    SourceContract.check(source, IMAGE);
    assertThat(source.info().calibration())
        .isEqualTo(
            new Calibration(
                Spacing.of(0.5),
                Spacing.UNKNOWN,
                Spacing.of(0.25),
                Spacing.of(0.25).withOrigin(2000)));
    assertThat(source.info().channels())
        .containsExactly(new Channel("CD3 <µ>", 0x00FF00), Channel.unnamed(1, 2));
  }

  @Test
  void oldSchemasAndSizesOfZeroAreRead() throws IOException {
    String xml =
        "<ome:OME xmlns:ome='urn:ome'><ome:Image><ome:LogicalChannel Name='A'/><ome:Pixels"
            + " DimensionOrder='XYCZT' PixelType='int16' BigEndian='true' SizeX='0' SizeY='0'"
            + " SizeZ='0' SizeC='2' SizeT='0'/></ome:Image></ome:OME>";
    Source source = TestInputs.image(single(xml, 6));
    SourceContract.check(source, new Block(IMAGE.box(), VoxelType.INT16, IMAGE.voxels()));
    assertThat(source.info().channels().getFirst().name()).isEqualTo("A");
  }

  @Test
  void aSetOpensFromAnyMemberOrItsFolderAndSurvivesRenaming() throws IOException {
    writeSet(setImage());
    SourceContract.check(TestInputs.image(folder.resolve("z1.tif")), IMAGE);
    SourceContract.check(TestInputs.image(folder), IMAGE);
    Files.move(folder.resolve("z0.tif"), folder.resolve("first.tif"));
    Path renamed = Files.move(folder.resolve("z1.tif"), folder.resolve("second.tif"));
    SourceContract.check(TestInputs.image(renamed), IMAGE);
    assertThat(TestInputs.open(renamed).files()).hasSize(3);
  }

  @Test
  void aSetWhoseMembersAllHoldOneDocumentIsReadByName() throws IOException {
    for (int z = 0; z < 3; z++) {
      member(z, ome("id0", setImage()));
    }
    SourceContract.check(TestInputs.image(folder.resolve("z2.tif")), IMAGE);
  }

  @Test
  void aCompanionFileDescribesItsSet() throws IOException {
    writeSet("<BinaryOnly MetadataFile='../../set.companion.ome'/>");
    TestInputs.assertRefused(folder.resolve("z1.tif"), "set.companion.ome");
    Path companion = Files.writeString(folder.resolve("set.companion.ome"), ome("set", setImage()));
    SourceContract.check(TestInputs.image(companion), IMAGE);
    SourceContract.check(TestInputs.image(folder.resolve("z1.tif")), IMAGE);
  }

  @Test
  void aMissingOrForeignMemberIsNamed() throws IOException {
    writeSet(setImage());
    member(1, ome("another", setImage()));
    TestInputs.assertRefused(folder.resolve("z0.tif"), "z1.tif", "another set");
    Files.delete(folder.resolve("z1.tif"));
    TestInputs.assertRefused(folder.resolve("z0.tif"), "lacks z1.tif");
  }

  @Test
  void missingPagesAreDamageAndUnlistedPlanesAreEmptyOnlyOnRequest() throws IOException {
    TestInputs.assertRefused(single(ome("", image(PIXELS, "<TiffData/>")), 5), "only 5 pages");
    Path file = single(ome("", image(PIXELS, "<TiffData PlaneCount='4'/>")), 6);
    Block expected = Voxels.crop(IMAGE, IMAGE.box());
    expected.clear(IMAGE.box().with(Axis.Z, 2, 3));
    TestInputs.assertRefused(file, "no page for 2 planes", "--fill-gaps");
    SourceContract.check(TestInputs.image(file, "--fill-gaps"), expected);
    assertThat(String.join(" ", TestInputs.open(file, "--fill-gaps").notes()))
        .contains("zeros", "2 pages");
  }

  @Test
  void aSparsePlateKeepsItsWells() throws IOException {
    String plate =
        "<Plate Name='P' Rows='2' Columns='3'><Well Row='1' Column='2'><WellSample><ImageRef"
            + " ID='b'/></WellSample><WellSample><ImageRef ID='a'/></WellSample></Well></Plate>";
    String image =
        "<Image ID='%s'><Pixels SizeZ='1' SizeC='1' SizeT='1'><TiffData"
            + " IFD='%d'/></Pixels></Image>";
    Dataset dataset =
        TestInputs.open(
            single(ome("", plate + image.formatted("a", 0) + image.formatted("b", 1)), 2));
    assertThat(dataset.plate())
        .contains(
            new Plate(
                "P",
                List.of("A", "B"),
                List.of("1", "2", "3"),
                List.of(new Plate.Well(1, 2, List.of(1, 0)))));
  }

  @Test
  void subIfdsAreReductions() throws IOException {
    TiffBuilder tiff = new TiffBuilder();
    Block small = Voxels.random(Coords.zyx(1, 2, 3), VoxelType.UINT16, 2);
    int sub = tiff.subPage(tags(3, 2, 16, Tag.SUBFILE_TYPE, 1), TiffBuilder.plane(small, 0, 0, 0));
    tiff.page(
        IMAGE, 0, 0, 0, Tag.DESCRIPTION, ome("", image("", "<TiffData/>")), Tag.SUB_IFDS, sub);
    List<Source> reductions = TestInputs.image(tiff.save(folder.resolve("a.tif"))).reductions();
    assertThat(reductions).hasSize(1);
    SourceContract.check(reductions.getFirst(), small);
  }

  @Test
  void entitiesAndHugeSizesAreRefused() throws IOException {
    String entity =
        "<!DOCTYPE OME [<!ENTITY a 'text'>]><OME>"
            + image(PIXELS, "<Channel Name='&a;'/>")
            + "</OME>";
    TestInputs.assertRefused(single(entity, 6), "image.ome.tif", "DTD");
    TestInputs.assertRefused(
        single(ome("", image("SizeZ='2000000000' SizeT='2000000000'", "")), 1), "planes");
    TestInputs.assertRefused(single(ome("", "<Image>"), 1), "malformed");
  }

  @Test
  void anyNumberOfEscapedCharactersIsAllowed() {
    String xml =
        ome("", "<Description>" + "&quot;".repeat(200_000) + "</Description>" + image(PIXELS, ""));
    assertThat(OmeXml.parse(xml, "test").images()).hasSize(1);
  }
}
