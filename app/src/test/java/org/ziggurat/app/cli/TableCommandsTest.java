package org.ziggurat.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.table.TableContainer;
import org.ziggurat.testing.SampleTables;

class TableCommandsTest {
  @TempDir Path folder;
  private Path input;

  @BeforeEach
  void writeInput() {
    input =
        SampleTables.write(SampleTables.cells(7), folder.resolve("in.h5ad"), TableContainer.H5AD);
  }

  @Test
  void infoDescribesEachElement() {
    assertThat(CliResult.of("info", input).out())
        .contains("AnnData in H5AD, 7 rows by 5 columns", "layers/csr", "obs/kind", "uns/deep");
  }

  @Test
  void convertGoesToZarrAndBack() {
    Path zarr = folder.resolve("out.zarr");
    Path back = folder.resolve("back.h5ad");
    assertThat(CliResult.of("convert", input, zarr, "--zarr-version=2", "--no-sync").status())
        .isZero();
    assertThat(zarr.resolve(".zgroup")).exists();
    assertThat(CliResult.of("convert", zarr, back, "--no-sync").status()).isZero();
    assertThat(CliResult.of("verify", input, back).out()).contains("every value matches");
  }

  @Test
  void anImagesOptionOrFormatIsRefused() {
    Path zarr = folder.resolve("out.zarr");
    assertThat(CliResult.of("convert", input, zarr, "--levels=2").err())
        .contains("--levels is for images");
    assertThat(CliResult.of("convert", input, folder.resolve("a.ome.tif")).err())
        .contains("H5AD or as plain Zarr");
    assertThat(zarr).doesNotExist();
  }
}
