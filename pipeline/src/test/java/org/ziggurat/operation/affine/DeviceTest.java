package org.ziggurat.operation.affine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.cpu.CpuBackend;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.DeviceException;
import org.ziggurat.operation.affine.kernel.Resampler;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.operation.affine.opencl.ClBackend;
import org.ziggurat.operation.affine.opencl.ClDevice;
import org.ziggurat.settings.Interpolation;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Voxels;

class DeviceTest {
  private static ClDevice device() {
    try {
      return ClDevice.best();
    } catch (DeviceException e) {
      return abort(e.reason());
    }
  }

  /** Each of these builds a program, which takes a software driver about a second. */
  @ParameterizedTest
  @CsvSource({
    "UINT16, LINEAR, 0",
    "UINT16, LINEAR, 3",
    "INT8, LINEAR, 7",
    "FLOAT32, CUBIC, 7",
    "INT16, CUBIC, 3",
    "UINT8, CUBIC, 1",
    "FLOAT32, LINEAR, 5",
    "FLOAT64, NEAREST, 7"
  })
  void openClMatchesTheCpuBitForBit(VoxelType type, Interpolation interpolation, int map) {
    Source source = AffineCases.awkwardNoise(type);
    Sampling sampling =
        new Sampling(AffineCases.maps().get(map), AffineCases.OUTPUT, interpolation, type);
    Backend inSmallTiles = new ClBackend(device(), sampling, Coords.zyx(5, 8, 33), 1);
    Voxels.assertSame(
        AffineCases.compute(source, sampling, inSmallTiles),
        AffineCases.compute(source, sampling, cpu(sampling)));
  }

  @Test
  void theSelfTestAcceptsTheRealKernelsResults() {
    Sampling sampling = sampling(0);
    Backend real = new ClBackend(device(), sampling, AffineCases.OUTPUT, 1);
    assertThat(DeviceSelfTest.compare(sampling, real, cpu(sampling), 1))
        .isNotEqualTo(DeviceSelfTest.Verdict.DIFFERENT);
  }

  @Test
  void theSelfTestRejectsADeviceWithOtherResults() {
    Sampling sampling = sampling(0);
    Backend idle = faulty(sampling, () -> {});
    assertThat(DeviceSelfTest.compare(sampling, idle, cpu(sampling), 1))
        .isEqualTo(DeviceSelfTest.Verdict.DIFFERENT);
  }

  @Test
  void theCpuRedoesWhatAFailingDeviceLeft() {
    Sampling sampling = sampling(7);
    Source source = AffineCases.awkwardNoise(sampling.type());
    AtomicInteger tiles = new AtomicInteger();
    Backend failing =
        faulty(
            sampling,
            () -> {
              if (tiles.incrementAndGet() > 2) {
                throw new DeviceException("the card was unplugged", null);
              }
            });
    Voxels.assertSame(
        AffineCases.compute(source, sampling, new DeviceChoice(failing, cpu(sampling), List.of())),
        AffineCases.compute(source, sampling, cpu(sampling)));
    assertThatThrownBy(() -> AffineCases.compute(source, sampling, failing))
        .hasMessage(
            "Cannot transform with OpenCL, because the card was unplugged; use --device cpu.");
  }

  @Test
  void autoSaysWhyItTakesTheCpu() {
    DeviceChoice chosen = DeviceChooser.choose(sampling(0), AffineCases.OUTPUT, Settings.DEFAULTS);
    assertThat(chosen.backend()).isInstanceOf(CpuBackend.class);
    assertThat(chosen.notes())
        .singleElement()
        .asString()
        .startsWith("The transform runs on the CPU, because");
  }

  private static Sampling sampling(int map) {
    return new Sampling(
        AffineCases.maps().get(map), AffineCases.OUTPUT, Interpolation.LINEAR, VoxelType.UINT16);
  }

  private static Backend cpu(Sampling sampling) {
    return CpuBackend.forPass(sampling, AffineCases.OUTPUT);
  }

  /** A device that computes nothing, and does this instead for each tile. */
  private static Backend faulty(Sampling sampling, Runnable onTile) {
    return new Backend() {
      @Override
      public Coords tile() {
        return Coords.zyx(4, 8, 16);
      }

      @Override
      public long resamplerBytes() {
        return sampling.largestFootprint(tile()).volume() * sampling.type().bytes();
      }

      @Override
      public Resampler newResampler() {
        return new Resampler() {
          @Override
          public MemorySegment staging() {
            return Arena.ofAuto().allocate(resamplerBytes());
          }

          @Override
          public void submit(Block footprint, Box tile, Block into) {
            onTile.run();
          }

          @Override
          public void close() {}
        };
      }
    };
  }
}
