package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.Shape;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.app.window.model.Stacks;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.testing.Voxels;
import org.ziggurat.viewer.geometry.Plane;

class TransformingTest extends WindowFixture {
  @Test
  void aTransformFollowsTheCropInTheViewerAndInTheOutput() throws IOException {
    drop(stack("a.tif"));
    click("tab-image");
    type("crop-2", "80");
    click("tab-transform");
    click("flip-x");
    awaitShape(Coords.zyx(Stacks.DEPTH, Stacks.HEIGHT, 80));
    assertThat(colourAt(20, 30)).isEqualTo(grey(Stacks.value(3, 30, 59)));
    assertThat(colourAt(40, 30)).isEqualTo(grey(Stacks.value(3, 30, 39)));

    click("crop-tool");
    robot.drag(onScreen(16, 4), onScreen(60, 40));
    awaitText("notice-text", "A crop comes before a transform.*");

    click("convert");
    awaitStates(State.DONE);
    try (Dataset result = Ziggurat.open(folder.resolve("a.ome.zarr").toString())) {
      Block voxels = Voxels.readAll(result.series().getFirst().image());
      assertThat(voxels.box().shape()).isEqualTo(Coords.zyx(Stacks.DEPTH, Stacks.HEIGHT, 80));
      assertThat(voxels.box().positions())
          .allMatch(at -> voxels.valueAt(at) == Stacks.value(at.z(), at.y(), 79 - at.x()));
    }
  }

  @Test
  void aDeskewAsksForCalibrationAndShowsWhichStepItMeans() throws IOException {
    drop(stack("a.tif"));
    click("tab-transform");
    choose("microscope", "Lattice light sheet (Janelia, 3i)");
    awaitText("obstacle", "“Deskew angle” needs the pixel size.*; set “Voxel size”.");
    click("mend-voxel-size");
    robot.write("2");
    type("voxel-size-1", "1");
    click("tab-transform");
    type("deskew-0", "30");
    awaitShape(Coords.zyx(Stacks.DEPTH, Stacks.HEIGHT, 107));
    assertThat(isMeant("step-stage")).isTrue();
    assertThat(FxThread.get(model.preview().viewer().camera()::plane)).isEqualTo(Plane.XZ);

    choose("option-step-is", "The gap between planes");
    awaitShape(Coords.zyx(Stacks.DEPTH, Stacks.HEIGHT, 117));
    assertThat(FxThread.get(model.preview().viewer().camera()::plane)).isEqualTo(Plane.XZ);
    awaitText("step-meaning", ".*at right angles.*");
    assertThat(isMeant("step-stage")).isFalse();
    assertThat(isMeant("step-perpendicular")).isTrue();
    assertThat(FxThread.get(this::crossedNames)).isEmpty();

    click("reset-transform");
    awaitShape(Coords.zyx(Stacks.DEPTH, Stacks.HEIGHT, Stacks.WIDTH));
  }

  /** The names in the diagram that one of its lines runs through. */
  private List<String> crossedNames() {
    Node diagram = showing(".deskew-diagram").orElseThrow();
    List<String> crossed = new ArrayList<>();
    for (Node name : diagram.lookupAll(".name")) {
      Bounds at = name.localToScene(name.getBoundsInLocal());
      Shape box = new Rectangle(at.getMinX(), at.getMinY(), at.getWidth(), at.getHeight());
      if (diagram.lookupAll("Line").stream()
          .anyMatch(line -> !Shape.intersect((Shape) line, box).getBoundsInLocal().isEmpty())) {
        crossed.add(((Text) name).getText());
      }
    }
    return crossed;
  }

  private boolean isMeant(String id) {
    Node measure = find(id);
    return FxThread.get(
        () -> measure.getPseudoClassStates().contains(PseudoClass.getPseudoClass("meant")));
  }

  private void awaitShape(Coords shape) {
    FxThread.await(
        "a view of " + shape,
        () -> model.preview().viewer().info().map(ImageInfo::shape).equals(Optional.of(shape)));
  }
}
