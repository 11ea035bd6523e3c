package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class TiffSlicesTest {
  @Test
  void numberedStacksAreTimePoints(@TempDir Path folder) throws IOException {
    Block movie = Voxels.random(new Coords(3, 2, 2, 4, 5), VoxelType.UINT16, 1);
    for (Coords at : Box.of(new Coords(3, 2, 1, 1, 1)).positions()) {
      new TiffBuilder()
          .page(
              movie,
              at.t(),
              at.c(),
              0,
              Tag.DESCRIPTION,
              "ImageJ=1.54f\nimages=2\nunit=um\nspacing=3\n")
          .page(movie, at.t(), at.c(), 1)
          .save(folder.resolve("cell_ch" + at.c() + "_stack" + at.t() + ".tif"));
    }
    Source source = TestInputs.image(folder);
    SourceContract.check(source, movie);
    assertThat(source.info().calibration().z()).isEqualTo(Spacing.of(3));
  }
}
