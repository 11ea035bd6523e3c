package org.ziggurat.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ziggurat.Ziggurat;
import org.ziggurat.format.tiff.write.PlaneEncoder;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

/** Whatever is written in any format reads back unchanged. */
class ReadBackTest {
  @Property(tries = 80)
  void everyFormatGivesBackEveryLevel(
      @ForAll OutputFormat format,
      @ForAll VoxelType asked,
      @ForAll @IntRange(max = 1 << 30) int seed)
      throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    VoxelType type =
        format == OutputFormat.OME_TIFF && asked.bytes() == 8 ? VoxelType.FLOAT64 : asked;
    long times = format == OutputFormat.SPATIALDATA ? 1 : random.nextInt(1, 3);
    Coords shape =
        new Coords(
            times,
            random.nextInt(1, 4),
            random.nextInt(1, 6),
            random.nextInt(1, 70),
            random.nextInt(1, 70));
    Block voxels = Voxels.random(shape, type, seed);
    voxels.clear(Box.of(shape).with(Axis.X, 0, random.nextInt(3) * 16L));
    List<Channel> channels =
        IntStream.range(0, (int) shape.c())
            .mapToObj(c -> Channel.unnamed(c, (int) shape.c()))
            .map(each -> new Channel("<a&b> \"µ\" " + each.name(), each.rgb()))
            .toList();
    Calibration calibration =
        new Calibration(
            Spacing.UNKNOWN,
            new Spacing(2, 4, true),
            new Spacing(0.25, -3, true),
            new Spacing(0.5, 0, true));
    ImageInfo info =
        ImageInfo.of("image", shape, type).withChannels(channels).withCalibration(calibration);
    List<String> arguments = new ArrayList<>(List.of("--format=" + format));
    if (format != OutputFormat.TIFF_SLICES) {
      arguments.add(
          "--chunks=" + (format == OutputFormat.OME_TIFF ? 1 : random.nextInt(1, 4)) + ",16,32");
    }
    List<Compression.Codec> codecs = losslessCodecs(format);
    arguments.add("--compression=" + codecs.get(random.nextInt(codecs.size())));
    Path folder = Files.createTempDirectory("read-back");
    try {
      Path output = folder.resolve("image" + format.ending());
      Outputs.write(
          Outputs.dataset(Outputs.source(info, voxels)), output, arguments.toArray(String[]::new));

      try (Dataset stored = Ziggurat.open(output.toString())) {
        Source image = stored.series().getFirst().image();
        Voxels.assertSame(Voxels.readAll(image), voxels);
        assertThat(image.info().name()).isEqualTo("image");
        assertThat(image.info().channels()).isEqualTo(channels);
        assertThat(image.info().calibration().y()).isEqualTo(calibration.y());
        assertThat(image.info().calibration().x()).isEqualTo(calibration.x());
        if (shape.z() > 1) {
          assertThat(image.info().calibration().z()).isEqualTo(calibration.z());
        }
      }
      Outputs.verify(output);
    } finally {
      Folders.delete(folder);
    }
  }

  private static List<Compression.Codec> losslessCodecs(OutputFormat format) {
    return switch (format) {
      case OME_ZARR_05, OZX, SPATIALDATA -> ZarrVersion.V3.codecs();
      case OME_ZARR_04, N5, BDV_N5 -> ZarrVersion.V2.codecs();
      case OME_TIFF, TIFF_SLICES -> PlaneEncoder.LOSSLESS;
      case HDF5 -> List.of(Compression.Codec.NONE, Compression.Codec.GZIP);
    };
  }
}
