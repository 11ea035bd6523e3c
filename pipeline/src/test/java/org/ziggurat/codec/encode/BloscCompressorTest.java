package org.ziggurat.codec.encode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import com.scalableminds.bloscjava.Blosc;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Options;
import org.ziggurat.testing.Voxels;

class BloscCompressorTest {
  @Property(tries = 200, seed = "4")
  void theFastShufflesEqualTheScalarOne(@ForAll VoxelType type, @ForAll long seed) {
    MemorySegment in =
        Voxels.random(Coords.zyx(1, 1, new SplittableRandom(seed).nextInt(1, 10_000)), type, seed)
            .voxels();
    MemorySegment expected = Arena.ofAuto().allocate(in.byteSize());
    Shuffle.shuffleScalar(in, type.bytes(), expected, 0);
    for (boolean vectors : List.of(true, false)) {
      MemorySegment out = Arena.ofAuto().allocate(in.byteSize());
      int done =
          vectors
              ? VectorShuffler.shuffle(in, type.bytes(), out)
              : new WordShuffler(Arena.ofAuto()).shuffle(in, type.bytes(), out);
      Shuffle.shuffleScalar(in, type.bytes(), out, done);
      assertThat(out.mismatch(expected)).isEqualTo(-1);
    }
  }

  @Property(tries = 150, seed = "5")
  void cBloscReadsEveryFrame(@ForAll VoxelType type, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Block chunk =
        Voxels.random(
            Coords.zyx(1, 1, random.nextInt(1, random.nextBoolean() ? 300 : 300_000)), type, seed);
    chunk.clear(
        chunk
            .box()
            .with(Axis.X, 0, random.nextBoolean() ? 0 : random.nextLong(chunk.box().volume())));
    String codec = (random.nextBoolean() ? "blosc-lz4:" : "blosc-zstd:") + random.nextInt(1, 8);

    byte[] frame = encode(codec, chunk);

    assertThat(Arrays.equals(Blosc.decompress(frame), chunk.voxels().toArray(JAVA_BYTE))).isTrue();
    assertThat((long) frame.length).isLessThanOrEqualTo(chunk.voxels().byteSize() + 16);
  }

  @ParameterizedTest
  @ValueSource(strings = {"blosc-lz4", "blosc-zstd"})
  void noiseAtTheStartOfAChunkDoesNotStopTheRestFromCompressing(String codec) {
    Block chunk = Voxels.random(Coords.zyx(16, 256, 256), VoxelType.UINT16, 1);
    chunk.clear(chunk.box().with(Axis.Z, 1, 16));
    assertThat((long) encode(codec, chunk).length).isLessThan(chunk.voxels().byteSize() / 14);
  }

  @ParameterizedTest
  @ValueSource(strings = {"blosc-lz4", "blosc-zstd"})
  void repeatedRowsOfNoiseAreNotTakenForNoise(String codec) {
    Block row = Voxels.random(Coords.zyx(1, 1, 1024), VoxelType.UINT16, 1);
    Block chunk = Voxels.zeros(Box.of(Coords.zyx(1, 1024, 1024)), VoxelType.UINT16);
    for (int y = 0; y < 1024; y++) {
      chunk.copyFrom(row.translate(Coords.ZEROS.with(Axis.Y, y)));
    }
    assertThat((long) encode(codec, chunk).length).isLessThan(chunk.voxels().byteSize() / 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"blosc-lz4", "blosc-zstd"})
  void aShortLastBlockIsNotTakenForItsNoisyFirstPlane(String codec) {
    Block chunk =
        Voxels.random(Coords.zyx(1, 1, BloscCompressor.BLOCK_BYTES - 2), VoxelType.UINT16, 1);
    for (long i = 0; i < chunk.box().volume(); i++) {
      chunk.voxels().set(JAVA_BYTE, 2 * i + 1, (byte) (i % 7));
    }
    assertThat((long) encode(codec, chunk).length).isLessThan(chunk.voxels().byteSize() * 52 / 100);
  }

  @ParameterizedTest
  @CsvSource({"blosc-lz4:5, LZ4, 5", "blosc-zstd:1, ZSTD, 1"})
  void aCameraStackComesOutAboutAsSmallAsCBloscMakesIt(
      String codec, Blosc.Compressor peer, int level) {
    Block chunk = Voxels.zeros(Box.of(Coords.zyx(16, 256, 256)), VoxelType.UINT16);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < chunk.box().volume(); i++) {
      double light = Math.max(0, 900 * Math.sin(i % 256 / 40.0) * Math.cos(i / 256 % 256 / 30.0));
      VoxelType.UINT16.setBits(
          chunk.voxels(), i, (long) random.nextGaussian(100 + light, Math.sqrt(light + 25)));
    }
    byte[] voxels = chunk.voxels().toArray(JAVA_BYTE);

    byte[] frame = encode(codec, chunk);

    assertThat(Arrays.equals(Blosc.decompress(frame), voxels)).isTrue();
    assertThat(frame.length)
        .isLessThan(
            Blosc.compress(voxels, 2, peer, level, Blosc.Shuffle.BYTE_SHUFFLE).length * 103 / 100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"blosc-lz4", "blosc-zstd"})
  void aPatternThatRepeatsNeitherLeftNorAboveIsStillFound(String codec) {
    Block pattern = Voxels.random(Coords.zyx(1, 16, 256), VoxelType.UINT16, 1);
    Block chunk = Voxels.zeros(Box.of(Coords.zyx(1, 4096, 256)), VoxelType.UINT16);
    for (int y = 0; y < 4096; y += 16) {
      chunk.copyFrom(pattern.translate(Coords.ZEROS.with(Axis.Y, y)));
    }
    assertThat((long) encode(codec, chunk).length).isLessThan(chunk.voxels().byteSize() / 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"blosc-lz4", "blosc-zstd"})
  void blocksOfBytesThatAreStoredComeBackAmongThoseThatShrink(String codec) {
    int block = BloscCompressor.BLOCK_BYTES / 2;
    for (int blank = 0; blank < 1 << 4; blank++) {
      Block chunk = Voxels.random(Coords.zyx(1, 1, 3 * block + 999), VoxelType.UINT8, blank);
      for (long i = 0; i < 4; i++) {
        chunk.clear(chunk.box().with(Axis.X, i * block, (i + (blank >> i & 1)) * block));
      }
      byte[] voxels = chunk.voxels().toArray(JAVA_BYTE);
      assertThat(Arrays.mismatch(Blosc.decompress(encode(codec, chunk)), voxels)).isEqualTo(-1);
    }
  }

  private static byte[] encode(String codec, Block chunk) {
    try (Encoder encoder =
        new Encoder(
            Options.COMPRESSION.parse(codec),
            chunk.type(),
            chunk.voxels().byteSize(),
            Arena.ofAuto())) {
      return encoder.encode(chunk).toArray(JAVA_BYTE);
    }
  }
}
