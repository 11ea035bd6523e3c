package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.ComboBox;
import org.junit.jupiter.api.Test;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.app.window.model.ObjectsModel;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Specimens;
import org.ziggurat.testing.Voxels;
import org.ziggurat.viewer.Camera;

class MeasuringTest extends WindowFixture {
  /** Three bands of 20 columns, labelled 5, 6 and 7, whose voxels are 200, 50 and 100. */
  private Path bands(String... options) {
    Coords shape = Coords.zyx(1, 40, 60);
    Block image = Voxels.zeros(Box.of(shape), VoxelType.UINT8);
    Block mask = Voxels.zeros(Box.of(shape), VoxelType.UINT8);
    for (long index = 0; index < shape.volume(); index++) {
      int band = (int) (index % 60 / 20);
      image.type().setBits(image.voxels(), index, List.of(200, 50, 100).get(band));
      mask.type().setBits(mask.voxels(), index, 5 + band);
    }
    Path path = folder.resolve("bands.zarr");
    Outputs.write(Specimens.dataset(Specimens.series(image, mask)), path, options);
    return path;
  }

  private int selectedPlace() {
    return ((ObjectGrid) showing("#objects").orElseThrow()).getSelectionModel().getSelectedIndex();
  }

  @Test
  void aMeasuredTableIsSortedLinkedToTheImageColouredAndSaved() throws IOException {
    drop(bands());
    click("objects-tool");
    click("measure");
    awaitText("objects-count", "3 objects");

    colourAt(0, 0);
    robot.moveTo(onScreen(50, 20)).click();
    FxThread.await("the object's row", () -> selectedPlace() == 2);

    ObjectGrid grid = (ObjectGrid) find("objects");
    FxThread.run(() -> grid.getSortOrder().add(grid.getColumns().get(3)));
    FxThread.await("the order of the means", () -> selectedPlace() == 1);

    robot.moveTo(centreOf(labelled("6"))).click();
    Camera camera = model.preview().viewer().camera();
    FxThread.await("the row's object", () -> camera.position().x() == 29 && selectedPlace() == 0);

    FxThread.run(camera::fit);
    ComboBox<?> picker = (ComboBox<?>) find("colour-by");
    FxThread.run(() -> picker.getSelectionModel().select(4));
    awaitText("legend", "\\s*50\\s+200");
    assertThat(colourAt(10, 20)).isEqualTo(0xFDE725);
    assertThat(colourAt(30, 20)).isEqualTo(0x440154);

    Path csv = folder.resolve("cells.csv");
    desktop.chosen = List.of(csv);
    click("save-table");
    FxThread.await("the file", () -> Files.exists(csv));
    assertThat(Files.readAllLines(csv)).hasSize(4).last().asString().startsWith("7,800,100.0,");
  }

  @Test
  void aTableThatTheInputHoldsIsShownWithoutMeasuring() {
    drop(bands("--measure"));
    click("objects-tool");
    awaitText("objects-count", "3 objects");
    labelled("800");
    assertThat(FxThread.get(() -> model.objects().originProperty().get()))
        .isEqualTo(ObjectsModel.Origin.STORED);
  }
}
