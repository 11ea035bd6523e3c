package org.ziggurat.operation.affine;

import java.util.List;
import org.ziggurat.convert.input.Operations;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.settings.Interpolation;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;

/** Matrices that between them reach every kernel, and short ways to apply options. */
final class AffineCases {
  static final Coords SHAPE = Coords.zyx(9, 13, 21);
  static final Coords OUTPUT = Coords.zyx(12, 17, 37);

  private AffineCases() {}

  /** From output voxels to source voxels. */
  static List<Affine> maps() {
    return List.of(
        map(1, 0, 0, 0, 0, 1, 0, -2, -1.4517, 0, 1, 0.3),
        map(1, 0, 0, -1, 0.7131, 1, 0, -3, 0, 0, 1, -5),
        map(1, 0.3717, 0, -2, 0, 1, 0, 0, 0, 0, 1, -1),
        map(0.8713, 0.4902, 0, -3, -0.4902, 0.8713, 0, 2, 0.3301, 0, 1, -4),
        map(0.5, 0, 0, -0.25, 0, 0.5, 0, -0.25, 0, 0, 0.5, -0.25),
        map(0.6113, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 25),
        map(1, 0, 0, 0, 0, 0.8713, 0.4902, -7, 0, -0.4902, 0.8713, 1),
        map(0.8713, 0, -0.2902, 3, 0, 1, 0, 0, 0.4902, 0, 0.8713, -6),
        map(
            0.9131, 0.1703, -0.1309, 0.4, -0.2111, 0.8317, 0.3413, -3.3, 0.1907, -0.4129, 0.7741,
            0.9),
        map(0, 0, 0.3111, -1, 0, 0.9103, 0, 0, 2, 0, 0, 0));
  }

  private static Affine map(double... entries) {
    return new Affine((row, column) -> entries[row * 4 + column]);
  }

  static AffineSource transform(Source source, Affine toSource, Interpolation interpolation) {
    return AffineSource.of(
        source, new OutputGeometry(toSource.inverse(), OUTPUT, Calibration.NONE), interpolation);
  }

  static Settings settings(String arguments) {
    return Settings.parse(List.of(arguments.split(" ")));
  }

  static Source transform(Source source, String arguments) {
    return Operations.apply(SmallTasks.datasetOf(source), settings(arguments))
        .series()
        .getFirst()
        .image();
  }

  static MemorySource source(Block image, Calibration calibration) {
    ImageInfo info = ImageInfo.of("test", image.box().shape(), image.type());
    return new MemorySource(info.withCalibration(calibration), image, Coords.zyx(2, 3, 5));
  }

  /** All of the output, computed by one backend. */
  static Block compute(Source source, Sampling sampling, DeviceChoice device) {
    CacheGrid cells = new CacheGrid(source, sampling);
    Block output = Voxels.zeros(Box.of(OUTPUT), sampling.type());
    try (Source.Reader reader =
        new AffineReader(
            sampling, cells, source.newReader(new ReadMeter()), new CellCache(cells, 1), device)) {
      reader.read(output);
    }
    return output;
  }

  static Block compute(Source source, Sampling sampling, Backend backend) {
    return compute(source, sampling, DeviceChoice.on(backend, List.of()));
  }

  /** Noise, with a NaN and an infinity if the type has them. */
  static MemorySource awkwardNoise(VoxelType type) {
    Block image = Voxels.random(SHAPE, type, 3);
    if (type == VoxelType.FLOAT32) {
      type.setBits(image.voxels(), 0, 0xFFC12345L);
      type.setBits(image.voxels(), 1, Float.floatToIntBits(Float.NEGATIVE_INFINITY));
    }
    return source(image, Calibration.NONE);
  }
}
