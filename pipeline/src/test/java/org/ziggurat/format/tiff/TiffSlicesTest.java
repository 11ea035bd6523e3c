package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
  @ParameterizedTest
  @CsvSource({
    "embryo1,embryo2,frames=2",
    "embryo1,embryo2,slices=2",
    "a_001,a_002,channels=2",
    "control,treated,slices=2"
  })
  void wholeStacksStayApartUnlessAPatternJoinsThem(
      String first, String second, String counts, @TempDir Path folder) throws IOException {
    for (String name : List.of(first, second)) {
      new TiffBuilder()
          .page(
              TiffBuilder.tags(
                  4, 2, 8, Tag.DESCRIPTION, "ImageJ=1.54f\nimages=2\n" + counts + "\n"),
              VendorFiles.numbered(name.equals(first) ? 1 : 3))
          .page(TiffBuilder.tags(4, 2, 8), VendorFiles.numbered(2))
          .save(folder.resolve(name + ".tif"));
    }
    assertThat(TestInputs.open(folder).sources())
        .extracting(VendorFiles::pageNumbers)
        .containsExactly(List.of(1, 2), List.of(3, 2));
    assertThat(TestInputs.open(folder).notes().getLast()).contains("stay separate", "--pattern");
    assertThat(TestInputs.image(folder, "--pattern={c}").info().shape().volume()).isEqualTo(32);
  }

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
