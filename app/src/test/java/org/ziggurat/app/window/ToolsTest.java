package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;
import org.ziggurat.app.service.QueueItem;
import org.ziggurat.app.window.model.Fx;
import org.ziggurat.app.window.model.Stacks;

class ToolsTest extends WindowFixture {
  @Test
  void aMaskDroppedOnTheImageIsWrittenAsItsLabels() throws IOException {
    drop(stack("a.tif"));
    find("convert");
    Path mask = stack("nuclei.tif");
    Node slice = find("slice");

    Fx.run(() -> Drops.drop(slice, List.of(mask)));
    click("answer-add-as-labels");
    click("convert");

    Path labels = folder.resolve("a.ome.zarr/labels/nuclei");
    Fx.await("the conversion", () -> !workspace.queue().inState(QueueItem.State.DONE).isEmpty());
    Stacks.assertConverted(labels);
  }

  @Test
  void aFileOfAnotherSizeDroppedOnTheImageJustOpens() throws IOException {
    drop(stack("a.tif"));
    find("convert");
    Path other = Stacks.write(folder.resolve("b.tif"), 0, 2);
    Node slice = find("slice");

    Fx.run(() -> Drops.drop(slice, List.of(other)));

    Fx.await("the second item", () -> workspace.queue().items().size() == 2);
    assertThat(Fx.get(() -> workspace.messages().promptProperty().get())).isNull();
  }

  @Test
  void benchmarkMeasuresAPieceOfTheOpenImageAndCleansUp() throws IOException {
    drop(stack("a.tif"));
    Path disk = Files.createDirectory(folder.resolve("disk"));
    Fx.run(() -> workspace.form().folderProperty().set(disk.toString()));

    menu("_Tools", "Benchmark…");
    click("benchmark-image");
    click("benchmark-start");
    click("benchmark-json");

    Fx.await("the JSON", () -> host.clipboard.contains("A piece of a"));
    assertThat(host.clipboard).contains("blosc-zstd", "writeMBPerSecond");
    assertThat(disk).isEmptyDirectory();
  }
}
