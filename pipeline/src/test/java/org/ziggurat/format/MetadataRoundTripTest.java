package org.ziggurat.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Ziggurat;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.RandomMetadata;
import org.ziggurat.testing.Voxels;

/** Each fact of an image comes back from every format, or the plan names it as lost. */
class MetadataRoundTripTest {
  @Property(tries = 120)
  void everyFactIsKeptOrNamed(
      @ForAll OutputFormat format, @ForAll @IntRange(max = 1 << 30) int seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    long times = format == OutputFormat.SPATIALDATA ? 1 : random.nextInt(1, 3);
    Coords shape = new Coords(times, random.nextInt(1, 4), random.nextInt(1, 4), 5, 6);
    ImageInfo plain = ImageInfo.of("image", shape, VoxelType.UINT8);
    if (shape.c() == 3 && random.nextBoolean()) {
      plain = plain.withChannels(Channel.RGB).withKind(ImageInfo.Kind.RGB);
    }
    ImageInfo info = new RandomMetadata(seed).addTo(plain);
    Path folder = Files.createTempDirectory("metadata");
    try {
      Path output = folder.resolve("image" + format.ending());
      Source source = Outputs.source(info, Voxels.random(shape, info.type(), seed));
      Plan plan = Outputs.write(Outputs.dataset(source), output, "--format=" + format);
      String losses =
          String.join(
              " ", plan.notes().stream().filter(note -> note.contains("leaves out")).toList());

      try (Dataset stored = Ziggurat.open(output.toString(), Outputs.settings("--keep-private"))) {
        ImageInfo back = stored.series().getFirst().image().info();
        for (MetadataPart part : MetadataPart.ALL) {
          // No position is a position too, which a plane's must not replace.
          if ((part.isIn(info) || part == MetadataPart.ORIGIN)
              && !losses.contains(part.description())) {
            assertKept(part, info, back);
          }
        }
      }
      assertThat(Outputs.verify(output)).isEmpty();
    } finally {
      Folders.delete(folder);
    }
  }

  private static void assertKept(MetadataPart part, ImageInfo info, ImageInfo back) {
    switch (part) {
      case PLANES -> assertHolds(back.metadata().planes(), info.metadata().planes());
      // SpatialData gives the coordinate system a name, so only the place is compared.
      case TRANSFORMS -> assertClose(part, back.toSpace().toList(), info.toSpace().toList());
      case ORIGIN -> assertClose(part, origin(back), origin(info));
      default ->
          assertClose(
              part,
              MetadataJson.members(back, Set.of(part)),
              MetadataJson.members(info, Set.of(part)));
    }
  }

  private static List<Double> origin(ImageInfo info) {
    return Axis.SPATIAL.stream().map(axis -> info.calibration().get(axis).origin()).toList();
  }

  /** OME-XML also gives the image's position and its channels' exposures as planes' values. */
  private static void assertHolds(PlaneTable back, PlaneTable stated) {
    assertThat(cells(back)).containsAll(cells(stated));
    assertThat(back.hasStageUnits()).isEqualTo(stated.hasStageUnits());
  }

  private static List<String> cells(PlaneTable planes) {
    List<String> cells = new ArrayList<>();
    for (int row = 0; row < planes.size(); row++) {
      for (PlaneTable.Column column : PlaneTable.Column.ALL) {
        if (!Double.isNaN(planes.get(row, column))) {
          cells.add(planes.plane(row) + " " + column + " " + planes.get(row, column));
        }
      }
    }
    return cells;
  }

  /** A format that stores one matrix gives its steps and origin back with rounding errors. */
  private static void assertClose(MetadataPart part, Object back, Object stated) {
    assertThat(rounded(back)).as(part.description()).isEqualTo(rounded(stated));
  }

  private static @Nullable Object rounded(@Nullable Object value) {
    return switch (value) {
      case Number number -> Math.round(number.doubleValue() * 1e7 + 0.25) / 1e7;
      case List<?> list -> list.stream().map(MetadataRoundTripTest::rounded).toList();
      case Map<?, ?> map -> {
        Map<Object, @Nullable Object> copy = new HashMap<>();
        map.forEach((key, member) -> copy.put(key, rounded(member)));
        yield copy;
      }
      case null, default -> value;
    };
  }
}
