package org.ziggurat.operation.affine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Costs;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Planner;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.Store;
import org.ziggurat.testing.DiscardingSink;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Voxels;

/** Transforms under the real planner and engine. */
class AffineConversionTest {
  private static final Coords SHAPE = Coords.zyx(48, 512, 512);
  private static final Block IMAGE = Voxels.random(SHAPE, VoxelType.UINT16, 6);
  private static final String ROTATE = "--rotate=20,3,2";

  @TempDir Path folder;

  private record Outcome(Costs costs, Progress progress, Checksum checksum) {
    double readFactor() {
      return (double) progress.sourceBytesRead() / (double) costs.sourceBytes();
    }
  }

  private static MemorySource storedIn(Coords block) {
    ImageInfo info = ImageInfo.of("stack", SHAPE, IMAGE.type());
    return new MemorySource(
        info.withCalibration(Calibration.micrometres(1, 0.8, 0.8)), IMAGE, block);
  }

  private Outcome run(Source source, String arguments) throws IOException {
    Settings settings = AffineCases.settings("--device=cpu --threads=2 --levels=1 " + arguments);
    Dataset dataset =
        Ziggurat.edit(Dataset.of("test", List.of(Series.of(source)), List.of()), settings);
    ExecutionPlan plan = Planner.plan(dataset, settings, NgffDriver.V05);
    JobControl control = new JobControl();
    Counters counters =
        new Counters(plan.publicPlan().pyramids(), plan.publicPlan().costs(), control);
    ExecutionPlan.Part part = plan.parts().getFirst();
    try (Store scratch = new FolderStore(folder, false)) {
      Summary summary =
          new PyramidBuilder(
                  new DiscardingSink(), scratch, Journal.NONE, counters, control, (_, _, _) -> {})
              .build(0, part.source(), part.stages());
      return new Outcome(plan.publicPlan().costs(), counters.snapshot(), summary.checksum(0));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--deskew=31.8, 1, 1, 512",
    "--deskew=31.8, 1, 512, 512",
    "--deskew=31.8 --skew-axis=y, 1, 1, 512",
    "--isotropic --interpolation=cubic, 10, 100, 100",
    "--rotate=25, 1, 1, 512"
  })
  void theSourceIsReadOnceWhenMemoryAllows(String arguments, long z, long y, long x)
      throws IOException {
    MemorySource source = storedIn(Coords.zyx(z, y, x));
    Outcome outcome = run(source, arguments + " --memory=512m");
    assertThat(Set.copyOf(source.reads().values())).containsExactly(1);
    assertThat(outcome.costs.sourceBytesToRead()).isEqualTo(outcome.progress.sourceBytesRead());
  }

  @Test
  void aShearAlongRowsIsReadOnceInLessMemoryThanTheImage() throws IOException {
    Outcome outcome =
        run(
            storedIn(Coords.zyx(1, 1, 512)),
            "--deskew=31.8 --chunks=16,64,64 --memory=22m --threads=1");
    assertThat(outcome.readFactor()).isEqualTo(1);
  }

  @Test
  void aTightBudgetChangesNoVoxelAndItsRereadingIsPredicted() throws IOException {
    Outcome roomy =
        run(storedIn(Coords.zyx(1, 1, 512)), ROTATE + " --chunks=16,64,64 --memory=512m");
    Outcome tight =
        run(
            storedIn(Coords.zyx(16, 64, 64)),
            ROTATE + " --chunks=16,64,64 --memory=22m --threads=1");
    assertThat(tight.checksum).isEqualTo(roomy.checksum);
    assertThat(roomy.readFactor()).isEqualTo(1);
    assertThat(tight.readFactor()).isGreaterThan(1);
    assertThat(tight.progress.sourceBytesRead())
        .isLessThanOrEqualTo(tight.costs.sourceBytesToRead());
    assertThat(tight.costs.memoryBytes()).isLessThanOrEqualTo(tight.costs.budgetBytes());
  }

  @Test
  void emptyOutputReadsNothing() {
    MemorySource source = storedIn(Coords.zyx(1, 1, 512));
    Block corner = Voxels.random(Coords.zyx(8, 32, 32), IMAGE.type(), 1);
    try (Source.Reader reader =
        AffineCases.transform(source, "--rotate=45").newReader(new ReadMeter())) {
      reader.read(corner);
    }
    assertThat(source.reads()).isEmpty();
    Voxels.assertSame(corner, Voxels.zeros(corner.box(), corner.type()));
  }

  @Test
  void damageFailsEveryReadThatMeetsIt() {
    Source sound = storedIn(Coords.zyx(1, 1, 512));
    Source damaged =
        new Source() {
          @Override
          public ImageInfo info() {
            return sound.info();
          }

          @Override
          public Layout layout() {
            return sound.layout();
          }

          @Override
          public Reader newReader(ReadMeter meter) {
            return _ -> {
              throw ZigguratException.damaged("stack", "a strip is cut short");
            };
          }
        };
    try (Source.Reader reader =
        AffineCases.transform(damaged, "--scale=2,2,2").newReader(new ReadMeter())) {
      for (int attempt = 0; attempt < 2; attempt++) {
        assertThatThrownBy(() -> reader.read(Voxels.zeros(Box.of(Coords.ONES), IMAGE.type())))
            .hasMessageContaining("cut short");
      }
    }
  }

  @Test
  void aTransformedOutputVerifiesWithOtherThreadsAndMemory() {
    String output = folder.resolve("cells.ome.zarr").toString();
    Settings settings =
        AffineCases.settings(
            "--crop=z=0:20,y=0:90,x=0:70 --deskew=30 --coverslip --interpolation=cubic --no-sync");
    Ziggurat.convert(new Job(Ziggurat.SAMPLE, output, settings));
    try (Verification check =
            Verification.againstSource(
                Ziggurat.SAMPLE, output, AffineCases.settings("--threads=1 --memory=64m"));
        Dataset written = Ziggurat.open(output);
        Dataset preview = Ziggurat.open(Ziggurat.SAMPLE, settings)) {
      check.run();
      Voxels.assertSame(
          Voxels.readAll(written.series().getFirst().image()),
          Voxels.readAll(preview.series().getFirst().image()));
    }
  }
}
