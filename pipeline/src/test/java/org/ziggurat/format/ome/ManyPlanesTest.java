package org.ziggurat.format.ome;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

/** The short cuts that long acquisitions take give what the XML parser would. */
class ManyPlanesTest {
  private static PlaneTable planesIn(String content) {
    String xml = "<OME><Image><Pixels>" + content + "</Pixels></Image></OME>";
    return OmeXml.parse(xml, "test").images().getFirst().facts().planes();
  }

  @Provide
  Arbitrary<String> numbers() {
    return Arbitraries.oneOf(
        Arbitraries.strings().withChars("0123456789.-").ofMaxLength(18),
        Arbitraries.doubles().ofScale(6).between(-1e6, 1e6).map(String::valueOf),
        Arbitraries.of("1E-3", " 2.5 ", "NaN", "0,5", "+4", ".", "-"));
  }

  @Property(tries = 300)
  void emptyPlanesReadAsThoseWithAnEndTagDo(
      @ForAll("numbers") String time,
      @ForAll("numbers") String position,
      @ForAll boolean isSpaced) {
    String start =
        "<Plane TheZ='1' TheC=\"0\" DeltaT='%s' TheT='2' DeltaTUnit='ms' PositionXUnit='&#181;m' PositionX='%s'"
            .formatted(time, position)
            .replace("=", isSpaced ? " =\n" : "=");
    String other = start.replace("'2'", "'3'").replace("'ms'", "'min'");
    assertThat(planesIn(start + "/>\n" + other + " />"))
        .isEqualTo(planesIn(start + "></Plane>" + other + "></Plane>"));
  }

  @Test
  void commentsHoldNoPlanes() {
    String plane = "<Plane TheT='%d' TheC='0' TheZ='0' DeltaT='%1$d'/>";
    String content = "<!-- %s -->%s<![CDATA[%s]]><!---->%s";
    PlaneTable planes =
        planesIn(content.formatted(Stream.of(0, 1, 2, 3).map(plane::formatted).toArray()));
    assertThat(planes.stated(PlaneTable.Column.TIME).toArray()).containsExactly(1, 3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"<Plane TheT/>", "<Plane TheT=1/>", "<Plane TheT='1/>", "<Plane TheT='1'/ />"})
  void aMalformedPlaneIsDamage(String plane) {
    assertThatThrownBy(() -> planesIn(plane)).isInstanceOf(ZigguratException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "long.ome.tif, ''",
    "long.ome.zarr, OME/METADATA.ome.xml",
    "long.n5, attributes.json"
  })
  void verifyFindsOneChangedPlaneAmongThousands(String name, String document, @TempDir Path folder)
      throws IOException {
    Coords shape = Coords.zyx(2100, 1, 1);
    PlaneTable.Builder planes = new PlaneTable.Builder();
    for (int z = 0; z < shape.z(); z++) {
      planes.add(0, 0, z).set(PlaneTable.Column.TIME, z);
    }
    ImageInfo info =
        ImageInfo.of("long", shape, VoxelType.UINT8)
            .withMetadata(metadata -> metadata.planes(planes.build()));
    Path output = folder.resolve(name);
    Outputs.write(
        Outputs.dataset(Outputs.source(info, Voxels.random(shape, info.type(), 1))), output);
    assertThat(TestInputs.image(output).info().metadata()).isEqualTo(info.metadata());
    assertThat(Outputs.verify(output)).isEmpty();
    Outputs.edit(output.resolve(document), "1234\\.0", "1243.0");
    assertThatThrownBy(() -> Outputs.verify(output))
        .hasMessageMatching("(?is).*plane.*has changed.*");
  }
}
