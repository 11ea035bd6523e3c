package org.ziggurat.format.ngff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.ngff.NgffFixtures.CZYX;
import static org.ziggurat.format.ngff.NgffFixtures.VOLUME;
import static org.ziggurat.format.ngff.NgffFixtures.attributes;
import static org.ziggurat.format.ngff.NgffFixtures.bare;
import static org.ziggurat.format.ngff.NgffFixtures.ome;
import static org.ziggurat.format.ngff.NgffFixtures.parsed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.format.chunked.Fixtures;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.util.json.JsonValue;

/** What an OME-Zarr says beside its voxels reaches an output, in the place where others look. */
class CarriedMetadataTest {
  private static final ImageInfo PLAIN = ImageInfo.of("cells", VOLUME.box().shape(), VOLUME.type());

  @TempDir Path folder;

  private Path convert(Path input, String... arguments) {
    Path output = folder.resolve("out.zarr");
    Outputs.convert(input, output, arguments);
    assertThat(Outputs.verify(input, output)).isEmpty();
    return output;
  }

  private Path image(String more) {
    return NgffFixtures.image(folder.resolve("in.zarr"), more);
  }

  @Test
  void chosenDisplaySettingsFollowTheirChannels() throws IOException {
    Path input =
        image(
            """
            ,'omero':{'id':7,'channels':[{'window':{'start':120,'end':700},'active':false,'wavelength_id':'A01_C01'},
            {'window':{'start':1500,'end':-5}}]}\
            """);
    JsonValue omero = ome(convert(input, "--channels=1,0")).get("omero");
    JsonValue falling = omero.get("channels").get(0);
    assertThat(falling.members()).containsEntry("inverted", true).containsEntry("active", true);
    assertThat(falling.get("window").members())
        .containsEntry("min", -5.0)
        .containsEntry("start", -5.0)
        .containsEntry("end", 1500.0);
    JsonValue hidden = omero.get("channels").get(1);
    assertThat(hidden.members())
        .containsEntry("active", false)
        .containsEntry("wavelength_id", "A01_C01");
    assertThat(hidden.get("window").members())
        .containsEntry("start", 120.0)
        .containsEntry("end", 700.0);
    assertThat(omero.get("id").asLong()).isEqualTo(7);
  }

  @Test
  void aWindowFromTheVoxelsCountsAsChosenOnlyOnceItIsChanged() throws IOException {
    Path output = Outputs.save(Outputs.source(PLAIN, VOLUME), folder.resolve("a.zarr"));
    assertThat(TestInputs.image(output).info()).isEqualTo(PLAIN);
    Outputs.edit(output.resolve("zarr.json"), "\"start\": [\\d.]+", "\"start\": -1");
    assertThat(TestInputs.image(output).info().channels())
        .extracting(channel -> channel.display().range().isPresent())
        .containsExactly(true, false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ome-zarr-0.4", "ome-zarr-0.5"})
  void attributesCarryOverWithoutThoseOfTheWriter(String format) throws IOException {
    String own = "{'deskew':{'angle':30.5,'keep':false},'steps':['flat-field',null]}";
    Path input =
        image(
            ",'processing':"
                + own
                + ",'limit':NaN,'_creator':{'name':'other'},'ziggurat':{'stale':1}");
    Outputs.edit(input.resolve(".zattrs"), "\"version\"", "\"stage\":\"left\",\"version\"");
    Fixtures.json(input.resolve("0/.zattrs"), "{'gain':2,'_ARRAY_DIMENSIONS':['c','z','y','x']}");
    Path output = convert(input, "--format=" + format);
    assertThat(attributes(output).members())
        .containsEntry("processing", parsed(own))
        .containsEntry("gain", 2)
        .doesNotContainKeys("_creator", "_ARRAY_DIMENSIONS");
    assertThat(attributes(output).get("ziggurat").keys()).doesNotContain("stale");
    assertThat(ome(output).get("multiscales").get(0).get("stage").asText()).isEqualTo("left");
  }

  @Test
  void labelsKeepTheirColoursAndProperties() throws IOException {
    String facts =
        "'colors':[{'label-value':1,'rgba':[255,0,0,128]}],'properties':[{'label-value':1,'class':'tumour'}]";
    Path input = image("");
    Path mask =
        NgffFixtures.image(
            bare(input.resolve("labels"), "'labels':['cells'],'model':'cyto3'").resolve("cells"),
            ",'image-label':{" + facts + "}");
    Path labels = convert(input).resolve("labels");
    assertThat(attributes(labels).get("model").asText()).isEqualTo("cyto3");
    assertThat(ome(labels.resolve("cells")).get("image-label").raw())
        .isEqualTo(parsed("{'source':{'image':'../../'}," + facts + "}"));

    // Readers look for the image of a group with image-label two folders up, so a root has none.
    Outputs.convert(mask, folder.resolve("alone.zarr"));
    assertThat(ome(folder.resolve("alone.zarr")).get("image-label").isPresent()).isFalse();
    assertThat(
            TestInputs.image(folder.resolve("alone.zarr"))
                .info()
                .metadata()
                .user()
                .section("image-label"))
        .isEqualTo(parsed("{" + facts + "}"));
  }

  @Test
  void anAxisKeepsItsAnatomicalDirection() throws IOException {
    String direction = "{'type':'anatomical','value':'right-to-left'}";
    Path input =
        NgffFixtures.group(
            folder.resolve("in.zarr"),
            "'multiscales':[{'datasets':[{'path':'0'}],'axes':"
                + CZYX.replace("'x',", "'x','orientation':" + direction + ",")
                + "}]");
    assertThat(TestInputs.image(input).info().metadata().orientation())
        .isEqualTo(Map.of(Axis.X, "right-to-left"));
    assertThat(
            ome(convert(input))
                .get("multiscales")
                .get(0)
                .get("axes")
                .get(4)
                .get("orientation")
                .raw())
        .isEqualTo(parsed(direction));
  }

  @Test
  void aPlateKeepsItsAcquisitionsAndWhatWasAddedToIt() throws IOException {
    String rounds =
        "[{'id':5,'name':'cycle 1','starttime':1700000000000},{'id':6,'description':'again'}]";
    Path input =
        bare(
            folder.resolve("in.zarr"),
            "'barcode':'P7','plate':{'lid':true,'rows':[{'name':'B'}],'columns':[{'name':'03'}],'wells':[{'path':'B/03'}],'acquisitions':"
                + rounds
                + "}");
    Path well =
        bare(
            input.resolve("B/03"),
            "'drug':'none','well':{'images':[{'path':'a','acquisition':5},{'path':'b','acquisition':6,'site':2},{'path':'c','acquisition':6}]}");
    Stream.of("a", "b", "c").forEach(field -> NgffFixtures.image(well.resolve(field), ""));
    Path output = convert(input, "--series=1,2");
    assertThat(ome(output).get("plate").members())
        .containsEntry("acquisitions", parsed(rounds))
        .containsEntry("lid", true);
    assertThat(attributes(output).get("barcode").asText()).isEqualTo("P7");
    assertThat(attributes(output.resolve("B/03")).get("drug").asText()).isEqualTo("none");
    assertThat(ome(output.resolve("B/03")).get("well").get("images").raw())
        .isEqualTo(parsed("[{'path':'0','acquisition':6,'site':2},{'path':'1','acquisition':6}]"));
  }

  private static ImageInfo acquired(double magnification) {
    PlaneTable.Builder planes = new PlaneTable.Builder();
    planes.add(0, 1, 2);
    planes.set(PlaneTable.Column.ALL.getFirst(), magnification / 8);
    Modulo folded = new Modulo(Axis.C, "lifetime", "", "ps", List.of("0", "250"));
    return PLAIN
        .withChannels((c, channel) -> channel.withName("stain " + c))
        .withMetadata(
            metadata ->
                metadata
                    .optics(Optics.NONE.with(Optics.Quantity.MAGNIFICATION, magnification))
                    .planes(planes.build())
                    .modulos(List.of(folded))
                    .colourProfile(ColourProfile.of(new byte[] {1, 2, 3})));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.ome.zarr", "a.sdata.zarr"})
  void theAcquisitionAndAPaletteAreReadBack(String name) {
    ImageInfo written = acquired(63).withPalette(List.of(0xFF0000, 0x102030));
    Outputs.write(Outputs.dataset(Outputs.source(written, VOLUME)), folder.resolve(name));
    assertThat(TestInputs.image(folder.resolve(name)).info()).isEqualTo(written);
  }

  @Test
  void aSingleImageHasTheXmlThatBioFormatsReadsAndStaysAnImage() throws IOException {
    ImageInfo written = acquired(63).withCalibration(Calibration.micrometres(2, 0.5, 0.25));
    Path output = Outputs.save(Outputs.source(written, VOLUME), folder.resolve("a.zarr"));
    Path xml = output.resolve("OME/METADATA.ome.xml");
    assertThat(xml)
        .content()
        .contains(
            "PhysicalSizeX=\"0.25\"",
            "Name=\"stain 1\"",
            "NominalMagnification=\"63",
            "<Plane ",
            "ModuloAlongC");
    assertThat(ome(output).keys()).containsExactlyInAnyOrder("version", "multiscales", "omero");

    Outputs.edit(xml, "PhysicalSizeX=\"0.25\"", "PhysicalSizeX=\"9\"");
    assertThat(TestInputs.image(output).info()).isEqualTo(written);
    Files.writeString(xml, "<OME><Image");
    assertThat(TestInputs.open(output).notes())
        .singleElement()
        .asString()
        .contains("METADATA.ome.xml is damaged");
  }

  @Test
  void eachFieldOfAPlateGetsItsOwnImageOfTheXml() {
    Plate plate =
        new Plate(
            "p",
            List.of("A", "B"),
            List.of("1"),
            List.of(new Plate.Well(1, 0, List.of(0)), new Plate.Well(0, 0, List.of(1))));
    Path output = folder.resolve("p.zarr");
    Outputs.write(
        Outputs.dataset(Outputs.source(acquired(10), VOLUME), Outputs.source(acquired(40), VOLUME))
            .withPlate(Optional.of(plate)),
        output);
    assertThat(TestInputs.open(output).series())
        .extracting(series -> series.image().info())
        .containsExactly(acquired(10), acquired(40));
    assertThat(TestInputs.image(output.resolve("A/1/0")).info()).isEqualTo(acquired(40));
  }

  @Test
  void aCollectionOf64BitIntegersIsListedInTheXml() {
    Source image = Outputs.random("mask", Coords.zyx(1, 3, 4), VoxelType.INT64, 1);
    Outputs.write(Outputs.dataset(image, image), folder.resolve("a.zarr"));
    assertThat(folder.resolve("a.zarr/OME/METADATA.ome.xml")).content().contains("ID=\"Image:1\"");
  }
}
