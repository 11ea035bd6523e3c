package org.ziggurat.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Voxels;
import org.ziggurat.viewer.tile.NativeBuffer;

class LoadingTest {
  @Test
  void aPyramidIsReadAtTheLevelThatSuitsTheZoomAndOnlyWhereVisible() {
    FormulaSource full = FormulaSource.of(Coords.zyx(1, 1 << 20, 1 << 20), _ -> 10);
    FormulaSource small = FormulaSource.of(Coords.zyx(1, 128, 128), _ -> 90);
    full.reductions = () -> List.of(small);
    try (FakeScreen screen = new FakeScreen(128, 128)) {
      assertThat(screen.show(full.series()).rgb(5, 5)).isEqualTo(0x5A5A5A);
      assertThat(full.reads).isEmpty();
      screen.model.camera().actualSize();
      assertThat(screen.settle().rgb(5, 5)).isEqualTo(0x0A0A0A);
      assertThat(full.reads.stream().mapToLong(Box::volume).sum()).isLessThanOrEqualTo(512 * 512);
      screen.model.levelProperty().set(1);
      assertThat(screen.settle().rgb(5, 5)).isEqualTo(0x5A5A5A);
      assertThat(screen.model.describe(5, 5)).endsWith("(level 1)");
    }
  }

  @Test
  void aCoarseLevelIsShownWhileTheFineOneLoads() {
    FormulaSource full = FormulaSource.of(Coords.zyx(1, 1024, 1024), _ -> 255);
    FormulaSource small = FormulaSource.of(Coords.zyx(1, 128, 128), _ -> 90);
    full.reductions = () -> List.of(small);
    CompletableFuture<Void> gate = new CompletableFuture<>();
    full.beforeRead = _ -> gate.join();
    try (FakeScreen screen = new FakeScreen(1024, 1024)) {
      screen.model.show(full.series());
      screen.model.channels().getFirst().setRange(0, 255);
      screen.until(() -> screen.argb(9, 9) == 0xFF5A5A5A);
      assertThat(screen.model.loadingProperty().get()).isTrue();
      gate.complete(null);
      assertThat(screen.settle().rgb(9, 9)).isEqualTo(0xFFFFFF);
    }
  }

  @Test
  void aHugePlaneWithNoPyramidFillsInPieceByPiece() {
    FormulaSource plane = FormulaSource.of(Coords.zyx(1, 4096, 4096), _ -> 255);
    CompletableFuture<Void> gate = new CompletableFuture<>();
    plane.beforeRead =
        box -> (box.min().y() < 2048 ? CompletableFuture.completedFuture(null) : gate).join();
    try (FakeScreen screen = new FakeScreen(64, 64)) {
      screen.model.show(plane.series());
      screen.until(() -> screen.argb(63, 0) != 0);
      assertThat(screen.argb(63, 63)).isZero();
      gate.complete(null);
      assertThat(screen.settle().rgb(63, 63)).isEqualTo(0xFFFFFF);
    }
  }

  @Test
  void skippedSlicesAreNeverRead() {
    FormulaSource stack = FormulaSource.of(Coords.zyx(200, 32, 32), Coords::z);
    try (FakeScreen screen = new FakeScreen(32, 32)) {
      screen.show(stack.series());
      CompletableFuture<Void> gate = new CompletableFuture<>();
      stack.beforeRead = _ -> gate.join();
      for (int z = 0; z < 50; z++) {
        screen.model.camera().moveTo(Axis.Z, z);
        long slice = z;
        screen.until(() -> screen.model.frameProperty().get().view().position().z() == slice);
      }
      gate.complete(null);
      assertThat(screen.settle().rgb(0, 0)).isEqualTo(0x313131);
      assertThat(stack.reads)
          .as("the first, one for each blocked thread, and the last")
          .hasSizeLessThanOrEqualTo(4);
    }
  }

  @Test
  void steppingAwayAndStraightBackEndsLoaded() {
    try (FakeScreen screen = new FakeScreen(8, 8)) {
      screen.show(FormulaSource.of(Coords.zyx(9, 8, 8), Coords::z).series());
      for (int i = 0; i < 50; i++) {
        screen.model.camera().step(Axis.Z, 1);
        screen.model.camera().step(Axis.Z, -1);
        assertThat(screen.settle().rgb(0, 0)).isEqualTo(0x040404);
      }
    }
  }

  @Test
  void aBlockIsDecodedOnceForAllItsChannelsAndSlices() {
    Coords shape = new Coords(1, 2, 16, 300, 600);
    MemorySource source =
        new MemorySource(Voxels.random(shape, VoxelType.UINT8, 1), new Coords(1, 2, 8, 100, 600));
    try (FakeScreen screen = new FakeScreen(600, 300)) {
      screen.show(Series.of(source));
      for (int z = 0; z < 16; z++) {
        screen.model.camera().moveTo(Axis.Z, z);
        screen.settle();
      }
      assertThat(source.reads()).hasSize(6).allSatisfy((_, count) -> assertThat(count).isOne());
      assertThat(screen.model.meter().bytes()).isEqualTo(shape.volume());
    }
  }

  @Test
  void closingFreesEveryReaderAndBuffer() {
    long before = NativeBuffer.liveBytes();
    FormulaSource source = FormulaSource.of(Coords.zyx(1, 100, 100), Coords::x);
    try (FakeScreen screen = new FakeScreen(32, 32)) {
      for (int i = 0; i < 200; i++) {
        screen.model.show(source.series());
        if (i % 2 == 0) {
          screen.settle();
          assertThat(NativeBuffer.liveBytes()).isGreaterThan(before);
        }
      }
    }
    assertThat(NativeBuffer.liveBytes()).isEqualTo(before);
    assertThat(source.openReaders).hasValue(0);
  }

  @Test
  void aDamagedCoarseLevelIsReplacedByAFinerOneUnlessItIsPicked() {
    FormulaSource full = FormulaSource.of(Coords.zyx(1, 256, 256), _ -> 10);
    FormulaSource half = FormulaSource.of(Coords.zyx(1, 128, 128), _ -> 50);
    FormulaSource quarter = FormulaSource.of(Coords.zyx(1, 64, 64), _ -> 90);
    half.beforeRead =
        _ -> {
          throw ZigguratException.damaged("a.tif", "level 1 is cut short");
        };
    quarter.beforeRead =
        _ -> {
          throw ZigguratException.damaged("a.tif", "level 2 is cut short");
        };
    full.reductions = () -> List.of(half, quarter);
    try (FakeScreen screen = new FakeScreen(64, 64)) {
      assertThat(screen.show(full.series()).rgb(5, 5)).isEqualTo(0x0A0A0A);
      assertThat(screen.model.problemProperty().get())
          .startsWith("Level 1 cannot be read")
          .contains("level 1 is cut short");

      screen.model.levelProperty().set(2);
      assertThat(screen.settle().rgb(5, 5)).as("hatched").isNotIn(0x0A0A0A, 0);
      assertThat(screen.model.problemProperty().get()).contains("level 2 is cut short");
    }
  }

  @Test
  void aPyramidThatCannotBeListedLeavesFullResolution() {
    FormulaSource full = FormulaSource.of(Coords.zyx(1, 256, 256), _ -> 10);
    full.reductions =
        () -> {
          throw ZigguratException.damaged("a.zarr", "level 1 is missing");
        };
    try (FakeScreen screen = new FakeScreen(64, 64)) {
      assertThat(screen.show(full.series()).rgb(5, 5)).isEqualTo(0x0A0A0A);
      assertThat(screen.model.problemProperty().get()).contains("level 1 is missing");
      assertThat(screen.model.frameProperty().get().levels()).isOne();
    }
  }

  @Test
  void aHugePlaneOfRawRowsIsReadOnlyInPart() {
    ImageInfo info = ImageInfo.of("test", Coords.zyx(1, 8192, 256), VoxelType.UINT8);
    FormulaSource plane = new FormulaSource(info, Coords.zyx(1, 1, 256), at -> 200 * (at.y() % 2));
    try (FakeScreen screen = new FakeScreen(64, 64)) {
      assertThat(screen.show(plane.series()).rgb(32, 30)).isEqualTo(0x646464);
      assertThat(screen.model.meter().bytes()).isLessThan(info.bytes() / 16);
    }
  }
}
