package org.ziggurat.format.bioformats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import javax.xml.XMLConstants;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.SAXException;
import org.ziggurat.Ziggurat;
import org.ziggurat.format.kit.PluginLoader;
import org.ziggurat.format.ome.OmeXmlWriter;
import org.ziggurat.format.tiff.OmeSamples;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Plate;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.RandomMetadata;

/** Our OME-XML, as judged by the schema in Bio-Formats' jar and by its own reader. */
@EnabledIf(
    value = "org.ziggurat.format.bioformats.BioFormatsTest#shouldRun",
    disabledReason = "Bio-Formats is not in ZIGGURAT_PLUGINS")
class OmeXmlInBioFormatsTest {
  @TempDir Path folder;

  private static ImageInfo info(Path file, String... options) {
    try (Dataset dataset = Ziggurat.open(file.toString(), Outputs.settings(options))) {
      return dataset.series().getFirst().image().info();
    }
  }

  private static List<Object> acquisition(ImageInfo info) {
    Metadata metadata = info.metadata();
    List<Optics> channels = info.channels().stream().map(Channel::optics).toList();
    return List.of(metadata.optics(), channels, metadata.planes(), metadata.modulos());
  }

  @Test
  void bioFormatsReadsTheSameFromOurOutputAsFromItsSource() throws IOException {
    for (Path source :
        List.of(
            OmeSamples.confocal(folder.resolve("confocal.ome.tif")),
            OmeSamples.lifetime(folder.resolve("lifetime.ome.tif")))) {
      Path output = folder.resolve("out-" + source.getFileName());
      Outputs.convert(source, output);
      assertThat(acquisition(info(output, "--bio-formats")))
          .isEqualTo(acquisition(info(source, "--bio-formats")))
          .isEqualTo(acquisition(info(source)));
    }
  }

  @Test
  void theVendorsMetadataComesOnlyWhenAskedFor() throws IOException {
    Path source = Files.createFile(folder.resolve("cells.fake"));
    Files.writeString(
        folder.resolve("cells.fake.ini"), "sizeX=8\nsizeY=8\n[GlobalMetadata]\nPatient=Doe\n");
    assertThat(info(source).metadata().vendor()).isEmpty();
    assertThat(info(source, "--keep-private").metadata().vendor()).containsEntry("Patient", "Doe");
  }

  @Test
  void whateverWeWriteIsValid() throws SAXException {
    Validator validator = schema().newValidator();
    Plate.Acquisition round =
        new Plate.Acquisition(
            5, "cycle", OptionalLong.of(1), OptionalLong.of(2), Map.of(), List.of(1));
    Optional<Plate> plate =
        Optional.of(
            new Plate(
                "p",
                List.of("B"),
                List.of("03"),
                List.of(new Plate.Well(0, 0, List.of(0, 1))),
                List.of(round)));
    for (int seed = 0; seed < 60; seed++) {
      RandomMetadata random = new RandomMetadata(seed);
      VoxelType type = VoxelType.values()[seed % VoxelType.values().length];
      ImageInfo plain = ImageInfo.of("a & b", new Coords(2, 3, 2, 4, 6), type);
      List<ImageInfo> images = List.of(random.addTo(plain), random.addTo(plain));
      List<OmeXmlWriter.Pages> pages =
          List.of(new OmeXmlWriter.Pages(0, 12, false), new OmeXmlWriter.Pages(12, 4, true));
      for (byte[] xml :
          List.of(
              OmeXmlWriter.metadataOnly(images, plate),
              OmeXmlWriter.forTiff(images, plate, pages).finish())) {
        assertThatCode(() -> validator.validate(new StreamSource(new ByteArrayInputStream(xml))))
            .doesNotThrowAnyException();
      }
    }
  }

  /**
   * The schema imports XML's own by a web address, so that is given first and nothing is fetched.
   */
  private static Schema schema() throws SAXException {
    ClassLoader jar =
        PluginLoader.of(Plugins.onThisMachine().find(Plugin.BIO_FORMATS).orElseThrow());
    SchemaFactory factory = SchemaFactory.newDefaultInstance();
    factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
    factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
    String xml =
        "<schema xmlns='%s' targetNamespace='%s'/>"
            .formatted(XMLConstants.W3C_XML_SCHEMA_NS_URI, XMLConstants.XML_NS_URI);
    return factory.newSchema(
        new StreamSource[] {
          new StreamSource(new StringReader(xml)),
          new StreamSource(jar.getResourceAsStream("released-schema/2016-06/ome.xsd"))
        });
  }
}
