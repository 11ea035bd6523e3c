package org.ziggurat.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.viewer.geometry.Plane;

class RenderingTest {
  private static long ramp(Coords at) {
    return (at.x() + 3 * at.y() + 7 * at.z() + 50 * at.t()) % 256;
  }

  private static int grey(long value) {
    return (int) value * 0x010101;
  }

  static Stream<Coords> blocks() {
    return Stream.of(
        Coords.zyx(1, 1, 40), Coords.zyx(1, 40, 40), Coords.zyx(1, 7, 9), Coords.zyx(16, 16, 16));
  }

  @ParameterizedTest
  @MethodSource("blocks")
  void everyPixelOfEveryPlaneShowsItsOwnVoxel(Coords block) {
    ImageInfo info = ImageInfo.of("test", new Coords(2, 1, 40, 40, 40), VoxelType.UINT16);
    try (FakeScreen screen = new FakeScreen(40, 40)) {
      screen.show(new FormulaSource(info, block, RenderingTest::ramp).series());
      Camera camera = screen.model.camera();
      camera.moveTo(Axis.T, 1);
      for (Plane plane : Plane.values()) {
        camera.setPlane(plane);
        camera.moveTo(plane.depth(), 33);
        screen.settle();
        for (Coords pixel : Box.of(Coords.zyx(1, 40, 40)).positions()) {
          Coords voxel =
              camera.position().with(plane.across(), pixel.x()).with(plane.down(), pixel.y());
          assertThat(screen.rgb((int) pixel.x(), (int) pixel.y()))
              .as("%s at %s", plane, voxel)
              .isEqualTo(grey(ramp(voxel)));
        }
      }
    }
  }

  @Test
  void aChannelOpensAsItsFileShowsIt() {
    ChannelDisplay shown = ChannelDisplay.USUAL.withRange(0, 51).withInverted(true);
    ImageInfo info =
        ImageInfo.of("gel", new Coords(1, 2, 1, 40, 40), VoxelType.UINT8)
            .withChannels(
                (c, channel) ->
                    channel
                        .withRgb(0xFFFFFF)
                        .withDisplay(c == 0 ? shown : ChannelDisplay.USUAL.withHidden(true)));
    try (FakeScreen screen = new FakeScreen(40, 40)) {
      screen.model.show(new FormulaSource(info, Coords.zyx(1, 40, 40), Coords::x).series());
      screen.settle();
      assertThat(screen.rgb(0, 5)).isEqualTo(grey(255));
      assertThat(screen.rgb(10, 5)).isEqualTo(grey(205));
    }
  }

  @ParameterizedTest
  @MethodSource("blocks")
  void aShrunkViewShowsAndReportsTheMeanOfItsVoxels(Coords block) {
    ImageInfo info = ImageInfo.of("test", Coords.zyx(1, 1001, 803), VoxelType.UINT8);
    try (FakeScreen screen = new FakeScreen(100, 100)) {
      screen.show(new FormulaSource(info, block, RenderingTest::ramp).series());
      for (int y = 0; y < 100; y += 9) {
        Matcher text =
            Pattern.compile("x (\\d+), y (\\d+) +Channel 0: (\\d+) +\\(mean of 64\\)")
                .matcher(screen.model.describe(37, y));
        assertThat(text.matches()).isTrue();
        Coords voxel =
            new Coords(0, 0, 0, Long.parseLong(text.group(2)), Long.parseLong(text.group(1)));
        assertThat((double) voxel.y()).isCloseTo(10.01 * y, within(10.0));
        Box window = Box.at(voxel, Coords.zyx(1, 8, 8)).intersect(info.bounds());
        long sum = 0;
        for (Coords at : window.positions()) {
          sum += ramp(at);
        }
        long mean = (long) Math.rint((double) sum / (double) window.volume());
        assertThat(Long.parseLong(text.group(3))).isEqualTo(mean);
        assertThat(screen.rgb(37, y)).isEqualTo(grey(mean));
      }
      assertThat(screen.argb(2, 50)).as("beside the image").isZero();
      assertThat(screen.model.describe(2, 50)).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "UINT16", "INT16", "UINT32", "FLOAT32"})
  void aFineChequerboardShrinksToGreyInEveryPlaneAndUpToItsEdges(VoxelType type) {
    ToLongFunction<Coords> bits =
        at -> {
          long value = 200 * ((at.x() + at.y() + at.z()) % 2);
          return type.isFloat() ? Float.floatToIntBits((float) value) : value;
        };
    ImageInfo info = ImageInfo.of("test", Coords.zyx(62, 62, 62), type);
    try (FakeScreen screen = new FakeScreen(16, 16)) {
      screen.show(new FormulaSource(info, Coords.zyx(1, 16, 16), bits).series());
      for (Plane plane : Plane.values()) {
        screen.model.camera().setPlane(plane);
        screen.settle();
        assertThat(Box.of(Coords.zyx(1, 16, 16)).positions())
            .allMatch(at -> screen.rgb((int) at.x(), (int) at.y()) == grey(100));
      }
    }
  }

  @Test
  void labelsAreNeverAveraged() {
    ImageInfo mask =
        ImageInfo.of("cells", Coords.zyx(1, 64, 64), VoxelType.UINT8)
            .withKind(ImageInfo.Kind.LABELS);
    try (FakeScreen screen = new FakeScreen(16, 16)) {
      screen.show(new FormulaSource(mask, mask.shape(), at -> at.x() % 2 == 0 ? 7 : 99).series());
      assertThat(screen.model.describe(5, 5)).endsWith("cells: 7");
    }
  }

  @Test
  void channelsAddInTheirColoursUntilHidden() {
    try (FakeScreen screen = new FakeScreen(8, 8)) {
      screen.show(FormulaSource.of(new Coords(1, 3, 1, 8, 8), at -> 100 + 50 * at.c()).series());
      assertThat(screen.rgb(4, 4)).as("green, magenta and cyan").isEqualTo(0x96FFFF);
      screen.model.channels().get(2).visibleProperty().set(false);
      assertThat(screen.settle().rgb(4, 4)).isEqualTo(0x966496);
      screen.model.channels().forEach(channel -> channel.visibleProperty().set(false));
      assertThat(screen.settle().rgb(4, 4)).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource(VoxelType.class)
  void automaticContrastSpansEveryTypesValues(VoxelType type) {
    long base = type.isUnsigned() ? 20 : -20;
    ToLongFunction<Coords> bits =
        at ->
            switch (type) {
              case FLOAT32 -> Float.floatToIntBits(at.y() == 0 ? Float.NaN : base + at.x());
              case FLOAT64 -> Double.doubleToLongBits(base + at.x());
              default -> base + at.x();
            };
    try (FakeScreen screen = new FakeScreen(16, 16)) {
      screen.model.show(
          new FormulaSource(ImageInfo.of("test", Coords.zyx(1, 16, 16), type), Coords.ONES, bits)
              .series());
      screen.settle();
      assertThat(List.of(screen.rgb(0, 5), screen.rgb(5, 5), screen.rgb(15, 5)))
          .containsExactly(0, grey(85), 0xFFFFFF);
      assertThat(screen.model.channels().getFirst().low()).isEqualTo((double) base);
    }
  }

  @Test
  void contrastWaitsForASliceThatIsNotBlank() {
    try (FakeScreen screen = new FakeScreen(8, 8)) {
      screen.model.show(
          FormulaSource.of(Coords.zyx(3, 8, 8), at -> at.z() == 1 ? 0 : at.x()).series());
      assertThat(screen.settle().rgb(7, 0)).isZero();
      screen.model.camera().step(Axis.Z, 1);
      assertThat(screen.settle().rgb(7, 0)).isEqualTo(0xFFFFFF);
      assertThat(screen.model.channels().getFirst().high()).isEqualTo(7);
    }
  }

  @Test
  void photographsAndPalettesKeepTheirColours() {
    ImageInfo photo =
        ImageInfo.of("photo", new Coords(1, 3, 1, 8, 8), VoxelType.UINT8)
            .withChannels(Channel.RGB)
            .withKind(ImageInfo.Kind.RGB);
    ImageInfo indexed =
        ImageInfo.of("map", Coords.zyx(1, 8, 8), VoxelType.UINT8)
            .withPalette(List.of(0x123456, 0xABCDEF));
    try (FakeScreen screen = new FakeScreen(8, 8)) {
      screen.model.show(
          new FormulaSource(photo, photo.shape(), at -> 16 * (at.c() + 1) + at.x()).series());
      assertThat(screen.settle().rgb(2, 0)).isEqualTo(0x122232);
      screen.model.show(new FormulaSource(indexed, Coords.ONES, at -> at.x() % 2).series());
      assertThat(screen.settle().rgb(3, 0)).isEqualTo(0xABCDEF);
    }
  }

  @Test
  void aCoarserMaskColoursEachObjectAndSparesTheBackground() {
    ImageInfo mask =
        ImageInfo.of("cells", Coords.zyx(1, 3, 3), VoxelType.UINT64)
            .withKind(ImageInfo.Kind.LABELS);
    Source objects = new FormulaSource(mask, Coords.ONES, at -> -at.x());
    try (FakeScreen screen = new FakeScreen(12, 12)) {
      screen.show(new Series(FormulaSource.of(Coords.zyx(1, 12, 12), _ -> 80), List.of(objects)));
      assertThat(screen.rgb(3, 0)).isEqualTo(grey(80));
      assertThat(screen.rgb(4, 0)).isEqualTo(screen.rgb(7, 0));
      assertThat(List.of(screen.rgb(3, 0), screen.rgb(7, 0), screen.rgb(8, 0)))
          .doesNotHaveDuplicates();
      assertThat(screen.model.describe(4, 0)).endsWith("cells: 18446744073709551615");
      screen.model.masks().getFirst().visibleProperty().set(false);
      assertThat(screen.settle().rgb(8, 0)).isEqualTo(grey(80));
    }
  }

  @Test
  void aComparisonShowsEachImageOnItsSideOfTheDivider() {
    Coords shape = Coords.zyx(1, 20, 20);
    try (FakeScreen screen = new FakeScreen(20, 20)) {
      screen.show(FormulaSource.of(shape, _ -> 10).series());
      screen.model.compare(
          FormulaSource.of(shape, _ -> 10), FormulaSource.of(shape, _ -> 200).series());
      screen.model.splitProperty().set(0.25);
      screen.settle();
      assertThat(List.of(screen.rgb(4, 9), screen.rgb(5, 9))).containsExactly(grey(10), grey(200));
      assertThat(screen.model.describe(4, 9)).isEqualTo("x 4, y 9   Channel 0: 10");
    }
  }

  @Test
  void damageIsNamedAndNeverLooksDark() {
    FormulaSource source = FormulaSource.of(Coords.zyx(2, 16, 16), _ -> 0);
    source.beforeRead =
        box -> {
          if (box.min().z() == 1) {
            throw ZigguratException.damaged("a.tif", "tile 4 does not inflate");
          }
        };
    try (FakeScreen screen = new FakeScreen(16, 16)) {
      screen.show(source.series());
      assertThat(screen.model.problemProperty().get()).contains("tile 4 does not inflate");
      assertThat(screen.rgb(8, 8)).isNotZero();
      screen.model.camera().step(Axis.Z, -1);
      assertThat(screen.settle().rgb(8, 8)).isZero();
      assertThat(screen.model.problemProperty().get()).isEmpty();
    }
  }
}
