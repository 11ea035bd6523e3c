package org.ziggurat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.testing.SampleTables.COLUMNS;
import static org.ziggurat.testing.SampleTables.cells;
import static org.ziggurat.testing.SampleTables.write;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.Mapping;
import org.ziggurat.table.Matrix;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.Rows;
import org.ziggurat.table.TableContainer;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SampleTables;

/** AnnData through the public API. interop/test_anndata.py holds the files to anndata itself. */
class AnnDataFilesTest {
  @TempDir Path folder;

  private Path stored(AnnData table, TableContainer container, String... options) {
    return write(table, folder.resolve("cells" + container.ending()), container, options);
  }

  private static AnnData withColumns(String... names) {
    AnnData table = cells(1);
    DataFrame obs = table.obs();
    for (String name : names) {
      obs = obs.with(name, TextArray.of(List.of("in " + name)));
    }
    return table.withObs(obs);
  }

  @ParameterizedTest
  @CsvSource({"H5AD", "ZARR_V3"})
  void whatDescribesTheColumnsIsStoredAndMustHaveARowForEach(TableContainer container) {
    AnnData table = cells(COLUMNS + 1);
    NumberArray loadings = NumberArray.ofDoubles(ValueType.FLOAT64, i -> i, COLUMNS, 2);
    NumberArray pairs = NumberArray.ofDoubles(ValueType.FLOAT64, i -> -i, COLUMNS, COLUMNS);
    NumberArray ranks = NumberArray.ofLongs(ValueType.INT64, i -> COLUMNS - i, COLUMNS);
    AnnData described =
        table
            .withVar(table.var().with("rank", ranks))
            .withVarm("loadings", loadings)
            .withVarp("pairs", pairs);

    try (AnnData read = Tables.open(stored(described, container).toString())) {
      assertThat(((NumberArray) read.var().column("rank")).toLongs()).isEqualTo(ranks.toLongs());
      assertThat(read.varm().get("loadings", NumberArray.class).toDoubles())
          .isEqualTo(loadings.toDoubles());
      assertThat(read.varp().get("pairs", NumberArray.class).toDoubles())
          .isEqualTo(pairs.toDoubles());
    }
    assertThatThrownBy(() -> table.withVar(table.obs())).hasMessageContaining("var");
    assertThatThrownBy(() -> table.withVarm("cells", table.obs())).hasMessageContaining("cells");
    assertThatThrownBy(() -> table.withVarp("narrow", loadings)).hasMessageContaining("narrow");
  }

  @ParameterizedTest
  @CsvSource({"H5AD,none", "H5AD,gzip", "ZARR_V2,blosc-lz4", "ZARR_V3,zstd"})
  void rowsAreReadByRangeStrideListAndMask(TableContainer container, String codec) {
    int count = 60_000; // More than one chunk of each matrix.
    boolean[] mask = new boolean[count];
    Arrays.fill(mask, 52_000, 53_000, true);
    Path path = stored(cells(count), container, "--compression=" + codec);
    try (AnnData table = Tables.open(path.toString());
        Arena arena = Arena.ofShared()) {
      for (Rows rows :
          List.of(
              Rows.range(3, count),
              Rows.range(7, 7),
              Rows.stride(count - 1, -1, -97),
              Rows.list(59_999, 0, 5, 5, 4, 30_000),
              Rows.mask(mask))) {
        double[] expected =
            LongStream.range(0, rows.count() * COLUMNS)
                .mapToDouble(i -> SampleTables.value(rows.get(i / COLUMNS), i % COLUMNS))
                .toArray();
        for (Matrix matrix :
            List.of(
                table.x().orElseThrow().rows(rows),
                table.x().orElseThrow().rows(rows, arena),
                table.layers().get("csr", Matrix.class).rows(rows, arena),
                table.layers().get("csc", Matrix.class).rows(rows))) {
          assertThat(Arrays.mismatch(matrix.toDense().toDoubles(), expected)).isEqualTo(-1);
        }
      }
      DataFrame obs = table.obs().rows(Rows.list(59_999, 0, 4));
      assertThat(obs.index().toTexts()).containsExactly("cell µ59999", "cell µ0", "cell µ4");
      assertThat(obs.column("kind").toTexts()).containsExactly("B", null, "T");
      assertThat(obs.column("count").toTexts()).containsExactly(null, "0", "4");
      Mapping inner = table.uns().get("deep", Mapping.class).get("er", Mapping.class);
      assertThat(inner.get("by", TextArray.class).toList()).containsExactly("é");
    }
  }

  @ParameterizedTest
  @EnumSource
  void closingEndsReadingButKeepsWhatWasRead(TableContainer container) {
    AnnData table = Tables.open(stored(cells(4), container).toString());
    Matrix x = table.x().orElseThrow();
    Matrix read = x.rows(Rows.list(1));
    assertThatThrownBy(() -> x.rows(Rows.list(4))).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> x.rows(Rows.mask(true))).hasMessageContaining("does not fit 4 rows");
    table.close();
    assertThat(read.toDense().toDoubles()).containsExactly(0, 12, 0, 14, 0);
    assertThatThrownBy(() -> x.rows(Rows.list(1))).hasMessageContaining("closed");
  }

  @Test
  void openingReadsNoValuesAndALaterFailureLeavesNoOutput() throws IOException {
    Path path = stored(cells(4), TableContainer.ZARR_V3);
    Files.write(path.resolve("X/c/0/0"), new byte[] {1, 2, 3});
    try (AnnData table = Tables.open(path.toString())) {
      assertThat(table.x().orElseThrow().rowCount()).isEqualTo(4);
      assertThatThrownBy(() -> stored(table, TableContainer.H5AD))
          .isInstanceOf(ZigguratException.class)
          .hasMessageContaining("cells.zarr");
    }
    assertThat(Folders.list(folder)).containsExactly(path);
  }

  @Test
  void aCancelledConversionLeavesNothing() throws IOException {
    Path path = stored(cells(4), TableContainer.H5AD);
    Job job = new Job(path.toString(), folder.resolve("a.zarr").toString(), Outputs.settings());
    try (TableConversion conversion = TableConversion.prepare(job, TableContainer.ZARR_V3)) {
      conversion.cancel();
      assertThatThrownBy(conversion::run).isInstanceOf(CancelledException.class);
    }
    assertThat(Folders.list(folder)).containsExactly(path);
  }

  @ParameterizedTest
  @EnumSource
  void onlyAnUnchangedTableOfZigguratsIsReplaced(TableContainer container) throws IOException {
    Path path = stored(cells(2), container);
    assertThatThrownBy(() -> stored(cells(3), container)).hasMessageContaining("--overwrite");
    stored(cells(3), container, "--overwrite", "--verify");
    Tables.verify(path.toString());

    Path file = Files.isDirectory(path) ? Outputs.files(path.resolve("X")).getFirst() : path;
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
    assertThatThrownBy(() -> Tables.verify(path.toString())).hasMessageContaining("has changed");
    assertThatThrownBy(() -> stored(cells(3), container, "--overwrite"))
        .hasMessageContaining("not replaced");
    assertThat(file).hasBinaryContent(bytes);
  }

  @Test
  void verifyingNamesTheElementThatDiffers() {
    Path one = stored(cells(2).withUns("n", NumberArray.scalar(1L)), TableContainer.H5AD);
    Path other = stored(cells(2).withUns("n", NumberArray.scalar(2L)), TableContainer.ZARR_V2);
    assertThatThrownBy(() -> Tables.verify(one.toString(), other.toString(), Settings.DEFAULTS))
        .hasMessageContaining("uns/n differs");
  }

  @ParameterizedTest
  @EnumSource
  @EnabledOnOs(OS.LINUX)
  void awkwardNamesKeepTheirOwnValuesWhereTheDiskAllows(TableContainer container) {
    String[] names = {"CD4", "cd4", "a/b", "CON", "x:y", "dot.", "Thumbs.db", ".hidden"};
    Path source = write(withColumns(names), folder.resolve("in.h5ad"), TableContainer.H5AD);
    String output = folder.resolve("out" + container.ending()).toString();
    try (TableConversion conversion =
        TableConversion.prepare(
            new Job(source.toString(), output, Outputs.settings()), container)) {
      assertThat(conversion.notes()).hasSize(container == TableContainer.H5AD ? 0 : 2);
      conversion.run();
    }
    try (AnnData table = Tables.open(output)) {
      for (String name : names) {
        assertThat(table.obs().column(name).toTexts()).containsExactly("in " + name);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"a,a/b", "b,../b", "b,zarr.json", "b,a\\b", "b,b/"})
  void namesThatZarrCannotHoldAreRefused(String one, String other) {
    assertThatThrownBy(() -> stored(withColumns(one, other), TableContainer.ZARR_V3))
        .hasMessageContaining("rename");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void columnsThatADiskHasMergedAreNotReadAsTwo() throws IOException {
    Path path = stored(withColumns("CD4", "cd4"), TableContainer.ZARR_V3);
    Folders.delete(path.resolve("obs/cd4"));
    assertThatThrownBy(() -> Tables.open(path.toString()))
        .hasMessageContainingAll("CD4 and cd4", "ignores case");
  }
}
