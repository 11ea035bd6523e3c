package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.Voxels;

class PlateMapTest extends WindowFixture {
  /** Six wells of two fields and two planes. Each well is one grey, brighter than the last. */
  private Path plate() throws IOException {
    Path plate = Files.createDirectory(folder.resolve("screen"));
    for (Coords at : Box.of(new Coords(1, 2, 3, 2, 2)).positions()) {
      BufferedImage plane = new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_GRAY);
      int[] values = new int[64];
      Arrays.fill(values, (int) (40 * (3 * at.c() + at.z()) + at.x()));
      plane.getRaster().setSamples(0, 0, 8, 8, 0, values);
      String name =
          "a_%c0%d_s%d_w1_z%d.png".formatted((char) ('A' + at.c()), at.z() + 1, at.y() + 1, at.x());
      Files.write(plate.resolve(name), Pictures.encode(plane, "png", _ -> {}));
    }
    return plate;
  }

  @Test
  void joiningTheFieldsKeepsTheWellInView() throws IOException {
    drop(plate());
    click("well-A3");
    click("tab-image");
    click("section-tiles");
    type("option-grid", "2,1");
    awaitText("field-number", "Field 1 of 1");
    awaitText("well-name", "Well A3");
    assertThat(FxThread.get(() -> model.preview().viewer().info().orElseThrow().shape().x()))
        .isEqualTo(16);
  }

  @Test
  void wellsAreBrowsedAndChosenOnTheMap() throws IOException {
    drop(plate());
    Node dimmest = find("well-A1");
    Node brightest = find("well-B3");
    FxThread.await("the thumbnails", () -> colourOf(brightest.localToScene(9, 20)) == 0xFFFFFF);
    assertThat(FxThread.get(() -> colourOf(dimmest.localToScene(9, 20)))).isZero();

    click("next-field");
    click("well-B2");
    awaitText("well-name", "Well B2");
    awaitText("field-number", "Field 2 of 2");
    robot.drag(centreOf(find("well-A2")), centreOf(brightest));
    awaitText("wells-chosen", "4 of 6 chosen");
    robot.type(KeyCode.RIGHT, 1);
    robot.type(KeyCode.SPACE, 1);
    awaitText("wells-chosen", "3 of 6 chosen");
    click("tab-image");
    awaitText("option-wells", "A2 to A3, B2");

    click("tab-transform");
    choose("option-project", "Sum");
    FxThread.await(
        "the projection",
        () -> model.preview().viewer().info().filter(info -> info.shape().z() == 1).isPresent());
    click("convert");
    awaitStates(State.DONE);
    try (Dataset result = Ziggurat.open(folder.resolve("screen.ome.zarr").toString())) {
      assertThat(
              result.sources().stream().map(field -> Voxels.readAll(field).valueAt(Coords.ZEROS)))
          .containsExactly(81.0, 81.0, 161.0, 161.0, 321.0, 321.0);
    }
  }
}
