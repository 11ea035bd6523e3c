package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.testing.Specimen.at;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Specimen;
import org.ziggurat.testing.Voxels;

class StitchingTest extends WindowFixture {

  @Test
  void theSwitchChoosesThePositionsThatAreShownAndWritten() throws IOException {
    Coords tile = Coords.zyx(1, 80, 96);
    Block whole = Specimen.grains(Coords.zyx(1, 90, 180), VoxelType.UINT8, 1);
    List<Coords> real = List.of(at(0, 0, 0), at(0, 3, 68));
    Specimen.saveTiles(
        whole, real, List.of(at(0, 0, 0), at(0, 0, 72)), tile, folder.resolve("scan"));
    drop(folder.resolve("scan"));
    awaitSecondTileAt(at(0, 0, 72));

    click("stitched");
    awaitText("seams-good", "1 good seam.*");
    awaitSecondTileAt(real.getLast());
    assertThat(colourAt(82, 41)).isEqualTo(0x56B4E9);
    click("stage");
    awaitSecondTileAt(at(0, 0, 72));
    click("stitched");
    click("convert");

    awaitStates(State.DONE);
    Voxels.assertSame(
        Outputs.read(folder.resolve("scan.ome.zarr")), Specimen.seenBy(whole, real, tile));
  }

  private void awaitSecondTileAt(Coords position) {
    FxThread.await(
        "the tile at " + position,
        () ->
            Optional.ofNullable(model.preview().mosaic().drawn().getValue())
                .filter(drawn -> drawn.tiles().getLast().min().equals(position))
                .isPresent());
  }
}
