package org.ziggurat.codec.quick;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuickCoderTest {
  private static final int TRIALS = Integer.getInteger("ziggurat.test.trials", 3000);
  private static final int LARGEST = QuickCoder.LARGEST_PLANE;

  /**
   * Each coder is used again and again, since what one plane leaves behind must not harm the next.
   */
  @ParameterizedTest
  @ValueSource(strings = {"lz4", "zstd"})
  void theLibraryReadsEveryStream(String codec) {
    QuickCoder coder = coder(codec);
    SplittableRandom random = new SplittableRandom(1);
    int compressed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      int size =
          trial % 20 == 0
              ? LARGEST - random.nextInt(2)
              : random.nextInt(1, trial % 5 == 0 ? LARGEST : 9000);
      int row = 1 + (int) Math.pow(2, random.nextDouble(-1, trial % 3 == 0 ? 18 : 10));
      byte[] plane = patchwork(size, row, random);
      byte[] stream = compress(coder, plane, row);
      if (stream.length < size) {
        compressed++;
        assertThat(Arrays.equals(expand(codec, stream, size), plane))
            .as("trial %d", trial)
            .isTrue();
      }
    }
    assertThat(compressed).isGreaterThan(TRIALS / 2);
  }

  /** Lengths are where both formats change their coding, so each one near a boundary is tried. */
  @ParameterizedTest
  @ValueSource(strings = {"lz4", "zstd"})
  void literalsAndRepeatsOfEveryClassOfLengthComeBack(String codec) {
    QuickCoder coder = coder(codec);
    SplittableRandom random = new SplittableRandom(2);
    IntStream powers =
        IntStream.rangeClosed(10, 16)
            .flatMap(bit -> IntStream.range((1 << bit) - 6, (1 << bit) + 6));
    for (int length : IntStream.concat(IntStream.range(0, 600), powers).toArray()) {
      for (boolean ofLiterals : List.of(true, false)) {
        byte[] plane = new byte[2 * Math.min(length, 60_000) + 4000];
        for (int i = 100; i < 100 + length; i++) {
          plane[i] = (byte) (ofLiterals ? random.nextInt(1, 256) : 7);
        }
        byte[] stream = compress(coder, plane, 1);
        assertThat(Arrays.equals(expand(codec, stream, plane.length), plane))
            .as("length %d", length)
            .isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "zstd"})
  void aPlaneOfTheShortestRepeatsOrOfJustOneComesBack(String codec) {
    for (IntUnaryOperator value :
        List.<IntUnaryOperator>of(
            i -> i / 9, i -> i / 10, _ -> 3, i -> i / 8 % 2 == 0 ? i / 256 : i / 8 % 32)) {
      byte[] plane = draw(LARGEST, value);
      byte[] stream = compress(coder(codec), plane, 256);
      assertThat(stream.length).isLessThan(LARGEST);
      assertThat(Arrays.equals(expand(codec, stream, LARGEST), plane)).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {2, 8, 30})
  void cameraNoiseComesOutAboutAsSmallAsZstdMakesIt(double deviation) {
    SplittableRandom random = new SplittableRandom(4);
    byte[] plane = draw(LARGEST, _ -> (int) random.nextGaussian(100, deviation));
    assertThat(compress(QuickCoder.zstd(Arena.global()), plane, 256).length)
        .isLessThan(Zstd.compress(plane, 1).length * 101 / 100);
  }

  /** Stretches of noise, of one value and of the row above, each of any length. */
  private static byte[] patchwork(int size, int row, SplittableRandom random) {
    byte[] plane = new byte[size];
    IntSupplier noise = noise(random);
    double longest = random.nextDouble(3, 17);
    int kinds = random.nextInt(1, 6);
    for (int i = 0; i < size; ) {
      int kind = random.nextInt(kinds) % 3;
      int value = noise.getAsInt();
      for (int end = Math.min(size, i + (int) Math.pow(2, random.nextDouble(longest)));
          i < end;
          i++) {
        plane[i] =
            (byte) (kind == 0 ? noise.getAsInt() : kind == 1 || i < row ? value : plane[i - row]);
      }
    }
    for (int outlier = random.nextInt(-3, 3); outlier > 0; outlier--) {
      plane[random.nextInt(size)] = (byte) random.nextInt();
    }
    return plane;
  }

  /** Bell curves, wrapped or not; steep ones that need long codes; a few values; and one alone. */
  private static IntSupplier noise(SplittableRandom random) {
    int centre = random.nextInt(256);
    double width = Math.pow(2, random.nextDouble(-2, 7));
    int[] values = random.ints(random.nextInt(1, 200), 0, 256).toArray();
    return switch (random.nextInt(4)) {
      case 0 -> () -> (int) random.nextGaussian(centre, width);
      case 1 -> () -> centre + (int) (random.nextExponential() * width);
      case 2 -> () -> values[random.nextInt(1 + random.nextInt(values.length))];
      default -> () -> width < 1 || random.nextInt(20) > 0 ? centre : random.nextInt();
    };
  }

  private static byte[] draw(int size, IntUnaryOperator valueAt) {
    byte[] plane = new byte[size];
    for (int i = 0; i < size; i++) {
      plane[i] = (byte) valueAt.applyAsInt(i);
    }
    return plane;
  }

  private static QuickCoder coder(String codec) {
    return codec.equals("lz4") ? QuickCoder.lz4() : QuickCoder.zstd(Arena.global());
  }

  private static byte[] compress(QuickCoder coder, byte[] plane, int row) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment out = arena.allocate(plane.length + 1024L);
      return out.asSlice(
              0,
              Math.min(
                  plane.length, coder.compress(arena.allocateFrom(JAVA_BYTE, plane), row, out)))
          .toArray(JAVA_BYTE);
    }
  }

  private static byte[] expand(String codec, byte[] stream, int size) {
    return codec.equals("lz4")
        ? LZ4Factory.nativeInstance().safeDecompressor().decompress(stream, size)
        : Zstd.decompress(stream, size);
  }
}
