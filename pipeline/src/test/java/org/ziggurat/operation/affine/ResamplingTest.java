package org.ziggurat.operation.affine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.cpu.CpuBackend;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.settings.Interpolation;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class ResamplingTest {
  @ParameterizedTest
  @EnumSource
  void everyTypeIsWithinOneCountOfTheDefinition(Interpolation interpolation) {
    for (VoxelType type : VoxelType.values()) {
      Block image = Voxels.random(AffineCases.SHAPE, type, 1);
      ReferenceResampler reference = new ReferenceResampler(image, interpolation);
      double span = Math.scalb(1.0, type.bytes() * 8);
      double least = type.isFloat() ? -Double.MAX_VALUE : type.isUnsigned() ? 0 : -span / 2;
      double most = type.isFloat() ? Double.MAX_VALUE : least + span - 1;
      double tolerance =
          switch (type) {
            case FLOAT32 -> 0.01;
            case FLOAT64 -> 1e-7;
            case INT64, UINT64 -> span * 1e-11;
            default -> 0.6;
          };
      for (Affine map : AffineCases.maps()) {
        Block output =
            Voxels.readAll(
                AffineCases.transform(
                    AffineCases.source(image, Calibration.NONE), map, interpolation));
        double worst = 0;
        for (long i = 0; i < AffineCases.OUTPUT.volume(); i += 11) {
          Coords at = AffineCases.OUTPUT.positionOf(i);
          double[] point = {at.z(), at.y(), at.x()};
          double expected =
              reference.at(
                  map.apply(0, point) + 1e-13,
                  map.apply(1, point) + 1e-13,
                  map.apply(2, point) + 1e-13);
          worst = Math.max(worst, Math.abs(output.valueAt(at) - Math.clamp(expected, least, most)));
        }
        assertThat(worst).as("%s, map %d", type, indexOf(map)).isLessThan(tolerance);
      }
    }
  }

  private static int indexOf(Affine map) {
    return AffineCases.maps().stream()
        .map(each -> each.apply(0, 1, 2, 3))
        .toList()
        .indexOf(map.apply(0, 1, 2, 3));
  }

  /** The values are those of SciPy's map_coordinates with mode="grid-constant". */
  @ParameterizedTest
  @CsvSource({
    "nearest, 0, 10, 20, 30, 0",
    "linear, 0, 5, 15, 25, 2.5",
    "cubic, -0.853449902, 4.4351184, 14.3629763, 28.1129763, -0.228449902"
  })
  void edgesFadeAsInScipy(String interpolation, double a, double b, double c, double d, double e) {
    Block row = Voxels.zeros(Box.of(Coords.zyx(1, 1, 4)), VoxelType.FLOAT64);
    row.voxels().copyFrom(MemorySegment.ofArray(new double[] {10, 20, 30, 5}));
    Source shifted =
        AffineCases.transform(
            AffineCases.source(row, Calibration.NONE),
            "--affine=1,0,0,0,0,1,0,0,0,0,1,1.5 --output-shape=1,1,6 --interpolation="
                + interpolation);
    double[] got = Voxels.readAll(shifted).voxels().toArray(ValueLayout.JAVA_DOUBLE);
    assertThat(new double[] {got[0], got[1], got[2], got[3], got[5]})
        .containsExactly(new double[] {a, b, c, d, e}, within(1e-6));
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "INT8", "UINT16", "INT16", "FLOAT32"})
  void fastKernelsMatchTheScalarOnesBitForBit(VoxelType type) {
    Source source = AffineCases.awkwardNoise(type);
    for (Interpolation interpolation : List.of(Interpolation.LINEAR, Interpolation.CUBIC)) {
      for (Affine map : AffineCases.maps()) {
        Sampling sampling = new Sampling(map, AffineCases.OUTPUT, interpolation, type);
        List<Block> results =
            Stream.of(CpuBackend.Kernels.values())
                .map(
                    kernels ->
                        AffineCases.compute(
                            source,
                            sampling,
                            new CpuBackend(sampling, AffineCases.OUTPUT, kernels)))
                .toList();
        results.forEach(result -> Voxels.assertSame(result, results.getFirst()));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void anyBoxOnAnyThreadGivesTheSameBits(Interpolation interpolation) {
    for (VoxelType type : List.of(VoxelType.FLOAT32, VoxelType.UINT16)) {
      Source source =
          AffineCases.source(
              Voxels.random(AffineCases.SHAPE.with(Axis.C, 2), type, 2), Calibration.NONE);
      for (Affine map : AffineCases.maps()) {
        Source transformed = AffineCases.transform(source, map, interpolation);
        SourceContract.check(transformed, Voxels.readAll(transformed));
      }
    }
  }

  @Test
  void channelsAndTimePointsStayApart() {
    Block image = Voxels.random(new Coords(2, 3, 4, 5, 6), VoxelType.UINT64, 5);
    Source source = new MemorySource(image, new Coords(1, 2, 1, 5, 6));
    Block flipped =
        Voxels.readAll(AffineCases.transform(source, "--flip=zx --interpolation=cubic"));
    for (Coords at : image.box().positions()) {
      Coords mirror = at.with(Axis.Z, 3 - at.z()).with(Axis.X, 5 - at.x());
      assertThat(image.type().getBits(flipped.voxels(), flipped.offsetOf(mirror) / 8))
          .isEqualTo(image.type().getBits(image.voxels(), image.offsetOf(at) / 8));
    }
  }

  @Test
  void quarterTurnsMoveEvenNanUntouched() {
    Source source = AffineCases.awkwardNoise(VoxelType.FLOAT32);
    Source turned = source;
    for (int turn = 0; turn < 4; turn++) {
      turned = AffineCases.transform(turned, "--rotate=90 --interpolation=cubic");
    }
    Voxels.assertSame(Voxels.readAll(turned), Voxels.readAll(source));
  }
}
