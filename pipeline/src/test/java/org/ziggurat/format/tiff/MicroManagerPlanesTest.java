package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.testing.Specimen.at;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Coords;
import org.ziggurat.testing.TestInputs;

class MicroManagerPlanesTest {
  @TempDir Path folder;

  /** The second tile lies 20 pixels down and 50 across from the first, at the stage's x and y. */
  @ParameterizedTest
  @CsvSource({
    "0.5;0.0;0.0;0.0;0.5;0.0, 25, 10",
    "-0.5;0.0;0.0;0.0;0.5;0.0, -25, 10",
    "0.5;0.0;0.0;0.0;-0.5;0.0, 25, -10",
    "0.0;-0.5;0.0;0.5;0.0;0.0, -10, 25",
    "0.4;-0.3;0.0;0.3;0.4;0.0, 14, 23",
    "-1.0;0.0;7.0;0.0;-1.0;9.0, -25, -10",
    "0.0;0.0;0.0;0.0;0.0;0.0, 25, 10",
    "0.5;0.5;0.0;0.5;0.5;0.0, 25, 10",
    "-0.5;0.0;0.0;0.0;what;0.0, 25, 10",
    "'', 25, 10"
  })
  void theAffineTurnsStagePositionsToTheCamerasAxes(String affine, int x, int y)
      throws IOException {
    String image =
        """
        <Image ID="Image:%1$d"><Pixels DimensionOrder="XYZCT" Type="uint8" SizeT="1" SizeC="1"
         SizeZ="1" SizeY="30" SizeX="60" PhysicalSizeX="0.5" PhysicalSizeY="0.5">
        <TiffData IFD="%1$d" PlaneCount="1"/><Plane TheT="0" TheC="0" TheZ="0" PositionX="%2$d"
         PositionXUnit="µm" PositionY="%3$d" PositionYUnit="µm"/></Pixels></Image>\
        """;
    String xml =
        "<OME xmlns=\"http://www.openmicroscopy.org/Schemas/OME/2016-06\">%s%s</OME>"
            .formatted(image.formatted(0, 700, -300), image.formatted(1, 700 + x, y - 300));
    String json = "{\"PixelSizeUm\":0.5,\"PixelSizeAffine\": \"" + affine + "\"}";
    byte[] pixels = new byte[30 * 60];
    Path file =
        new TiffBuilder()
            .page(
                TiffBuilder.tags(60, 30, 8, Tag.DESCRIPTION, xml, Tag.MICRO_MANAGER, json), pixels)
            .page(TiffBuilder.tags(60, 30, 8, Tag.MICRO_MANAGER, json), pixels)
            .save(folder.resolve("scan.ome.tif"));

    List<Coords> positions =
        TestInputs.image(file, "--mosaic=place").tiling().orElseThrow().positions();

    assertThat(positions).containsExactly(at(0, 0, 0), at(0, 20, 50));
  }
}
