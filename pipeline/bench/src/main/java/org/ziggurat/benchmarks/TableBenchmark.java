package org.ziggurat.benchmarks;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.ziggurat.Tables;
import org.ziggurat.settings.Settings;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Mapping;
import org.ziggurat.table.Rows;
import org.ziggurat.table.SparseMatrix;
import org.ziggurat.table.TableContainer;
import org.ziggurat.table.Tabular;

/** Ziggurat's half of anndata_race.py. It uses only the public API. */
public final class TableBenchmark {
  private TableBenchmark() {}

  /**
   * The arguments are the task, the H5AD file, a file to write, and the number of rounds. It prints
   * each round's seconds, and then the fingerprint of the last result.
   */
  public static void main(String[] arguments) throws IOException {
    Path output = Path.of(arguments[2]);
    int rounds = Integer.parseInt(arguments[3]);
    Function<Arena, List<Tabular>> task = task(arguments[0], arguments[1], arguments[2]);
    long fingerprint = 0;
    for (int round = 0; round < rounds; round++) {
      Files.deleteIfExists(output);
      fingerprint = time(task);
    }
    System.out.println(fingerprint);
  }

  private static long time(Function<Arena, List<Tabular>> task) {
    long start = System.nanoTime();
    try (Arena arena = Arena.ofShared()) {
      List<Tabular> result = task.apply(arena);
      System.out.println((System.nanoTime() - start) / 1e9);
      return fingerprint(result);
    }
  }

  private static long fingerprint(List<Tabular> result) {
    if (result.isEmpty()) {
      return 0;
    }
    // The first column of each row, weighted by the row's place.
    SparseMatrix matrix = (SparseMatrix) result.getFirst();
    long[] starts = matrix.indptr().toLongs();
    long sum = matrix.data().size();
    for (int row = 0; row < matrix.rowCount(); row++) {
      if (starts[row] < starts[row + 1]) {
        sum += row * matrix.indices().type().getLong(matrix.indices().values(), starts[row]);
      }
    }
    return sum;
  }

  private static Function<Arena, List<Tabular>> task(String name, String file, String output) {
    return switch (name) {
      case "read" -> arena -> readAll(file, arena);
      case "write none", "write gzip:4" ->
          _ -> {
            Settings settings =
                Settings.parse(List.of("--no-sync", "--compression=" + name.substring(6)));
            try (AnnData table = Tables.open(file)) {
              Tables.write(table, output, TableContainer.H5AD, settings);
            }
            return List.of();
          };
      case "open" ->
          _ -> {
            for (int i = 0; i < 100; i++) {
              try (AnnData table = Tables.open(file)) {
                var _ = table.x().orElseThrow();
              }
            }
            return List.of();
          };
      default -> {
        Tabular matrix = Tables.open(file).x().orElseThrow();
        Supplier<Rows> rows = rows(name, (int) matrix.rowCount());
        yield arena -> List.of(matrix.rows(rows.get(), arena));
      }
    };
  }

  private static Supplier<Rows> rows(String name, int count) {
    long[] list = LongStream.range(0, 1000).map(i -> i * 7919 % count).toArray();
    boolean[] mask = new boolean[count];
    for (int row = 0; row < count; row += 2) {
      mask[row] = true;
    }
    return switch (name) {
      case "::-2" -> () -> Rows.stride(count - 1, -1, -2);
      case "list" -> () -> Rows.list(list);
      case "mask" -> () -> Rows.mask(mask);
      default -> () -> Rows.range(0, Long.parseLong(name.substring("0:".length())));
    };
  }

  private static List<Tabular> readAll(String file, Arena arena) {
    try (AnnData table = Tables.open(file)) {
      List<Tabular> parts =
          new ArrayList<>(List.of(table.x().orElseThrow(), table.obs(), table.var()));
      Mapping obsm = table.obsm();
      obsm.names().forEach(name -> parts.add(obsm.get(name, Tabular.class)));
      parts.replaceAll(part -> part.rows(Rows.range(0, part.rowCount()), arena));
      return parts;
    }
  }
}
