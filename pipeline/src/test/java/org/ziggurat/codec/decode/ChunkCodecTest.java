package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.scalableminds.bloscjava.Blosc.Compressor;
import com.scalableminds.bloscjava.Blosc.Shuffle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import net.jpountz.lz4.LZ4BlockOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class ChunkCodecTest {
  /** Runs, noise and distant repeats, in a length that no block or type divides. */
  private static final byte[] PLAIN = new byte[70_001];

  static {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < PLAIN.length; i++) {
      PLAIN[i] =
          i >= 20_000
              ? PLAIN[i - 20_000]
              : (byte) (i / 3000 % 2 == 0 ? random.nextInt(16) : i / 700);
    }
  }

  private static byte[] decode(ChunkCodec codec, byte[] stored, int capacity)
      throws DecodeException {
    try (Arena arena = Arena.ofShared();
        Decompressor decompressor = codec.newDecompressor()) {
      MemorySegment output = arena.allocate(capacity);
      return output
          .asSlice(0, decompressor.decompress(arena.allocateFrom(JAVA_BYTE, stored), output))
          .toArray(JAVA_BYTE);
    }
  }

  private static void checkDecodes(ChunkCodec codec, byte[] stored) throws DecodeException {
    assertThat(decode(codec, stored, PLAIN.length + 5)).isEqualTo(PLAIN);
    assertThatThrownBy(() -> decode(codec, stored, PLAIN.length - 1))
        .isInstanceOf(DecodeException.class);
    assertThatThrownBy(() -> decode(codec, Arrays.copyOf(stored, stored.length / 2), PLAIN.length))
        .isInstanceOf(DecodeException.class);
  }

  private static byte[] blosc(int typeSize, Compressor inner, Shuffle shuffle, int blockSize) {
    return com.scalableminds.bloscjava.Blosc.compress(
        PLAIN, typeSize, inner, 9, shuffle, blockSize, 1);
  }

  @ParameterizedTest
  @EnumSource(Compressor.class)
  void bloscReadsWhatTheCLibraryWrites(Compressor inner) throws DecodeException {
    for (Shuffle shuffle : Shuffle.values()) {
      for (int typeSize : List.of(1, 2, 3, 4, 8)) {
        checkDecodes(ChunkCodec.BLOSC, blosc(typeSize, inner, shuffle, typeSize == 2 ? 4096 : 0));
      }
    }
  }

  @Test
  void damagedBloscFramesFailInOnlyOneWay() {
    SplittableRandom random = new SplittableRandom(2);
    byte[] sound = blosc(2, Compressor.BLOSCLZ, Shuffle.BYTE_SHUFFLE, 0);
    int refused = 0;
    for (int i = 0; i < 300; i++) {
      byte[] frame = sound.clone();
      frame[random.nextInt(i % 2 == 0 ? 32 : frame.length)] = (byte) random.nextInt();
      try {
        decode(ChunkCodec.BLOSC, frame, PLAIN.length);
      } catch (DecodeException _) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void snappyRepeatsWhatOverlaps() throws DecodeException {
    byte[] stream = HexFormat.of().parseHex("0c04616209020e0300");
    MemorySegment output = MemorySegment.ofArray(new byte[12]);
    assertThat(Lz77.snappy(MemorySegment.ofArray(stream), output)).isEqualTo(12);
    assertThat(output.toArray(JAVA_BYTE)).asString(UTF_8).isEqualTo("ababababbabb");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bzip2", "xz", "large xz", "lz4 blocks", "lz4 frame"})
  void streamsAreHeldToTheirOutput(String kind) throws IOException, DecodeException {
    LZMA2Options large = new LZMA2Options(0);
    large.setDictSize(12 << 20);
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (kind) {
          case "bzip2" -> new BZip2CompressorOutputStream(stored);
          case "xz" -> new XZOutputStream(stored, new LZMA2Options(0));
          case "large xz" -> new XZOutputStream(stored, large);
          case "lz4 blocks" -> new LZ4BlockOutputStream(stored);
          default -> new LZ4FrameOutputStream(stored);
        }) {
      out.write(PLAIN);
    }
    ChunkCodec codec =
        kind.equals("bzip2")
            ? ChunkCodec.BZIP2
            : kind.endsWith("xz") ? ChunkCodec.XZ : ChunkCodec.LZ4_STREAM;
    checkDecodes(codec, stored.toByteArray());
  }
}
