package org.ziggurat.fuzz;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;
import org.ziggurat.Tables;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Rows;
import org.ziggurat.table.TableOutline;

/**
 * Sound files, and the code that must survive damage to them.
 *
 * @param folder holds every file that may be damaged
 */
record Target(Path folder, Target.Use use) {
  private static final Settings SMALL = Settings.parse(List.of("--threads=1", "--memory=256m"));

  /** What a user's command would do with the files. */
  @FunctionalInterface
  interface Use {
    void run() throws IOException;
  }

  /** An input, which is opened, read at both ends, planned and closed. */
  static Target input(Path folder, String name) {
    return new Target(folder, () -> readAndPlan(folder.resolve(name)));
  }

  /** A finished output, which is an input too, and is verified against its receipt. */
  static Target output(Path folder, String name) {
    return new Target(
        folder,
        () -> {
          readAndPlan(folder.resolve(name));
          try (Verification check =
              Verification.againstReceipt(folder.resolve(name).toString(), SMALL)) {
            check.run();
          }
        });
  }

  /** An AnnData table, which is described, and has some rows of each matrix and of obs read. */
  static Target table(Path folder, Path path) {
    return new Target(
        folder,
        () -> {
          try (AnnData table = Tables.open(path.toString())) {
            TableOutline.of(table);
            AnnData some = table.rows(Rows.range(0, Math.min(6, table.rowCount())));
            some.x();
            some.obs().names().forEach(name -> some.obs().column(name).toTexts());
            some.layers().names().forEach(some.layers()::get);
          }
        });
  }

  private static void readAndPlan(Path input) {
    try (Dataset dataset = Ziggurat.open(input.toString())) {
      // As in a conversion, the planner refuses a reader that would not fit before one is made.
      Ziggurat.plan(dataset, SMALL);
      for (Series series : dataset.series().stream().limit(40).toList()) {
        Stream.of(List.of(series.image()), series.image().reductions(), series.labels())
            .flatMap(List::stream)
            .filter(source -> source.layout().readerBytes() < 256 << 20)
            .forEach(Target::readEnds);
      }
    }
  }

  private static void readEnds(Source source) {
    Coords shape = source.info().shape();
    Coords size = shape.min(new Coords(2, 3, 6, 64, 64));
    try (Arena arena = Arena.ofConfined();
        Source.Reader reader = source.newReader(new ReadMeter())) {
      for (Coords corner : new LinkedHashSet<>(List.of(Coords.ZEROS, shape.minus(size)))) {
        reader.read(Block.allocate(Box.at(corner, size), source.info().type(), arena));
      }
    }
  }
}
