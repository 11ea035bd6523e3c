package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DecompressorTest {
  private static final byte[] PLAIN = plain();

  record Case(String name, Supplier<Decompressor> decompressor, byte[] packed) {
    @Override
    public String toString() {
      return name;
    }
  }

  static List<Case> cases() throws IOException {
    ByteArrayOutputStream zlib = new ByteArrayOutputStream();
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    ByteArrayOutputStream unsized = new ByteArrayOutputStream();
    write(new DeflaterOutputStream(zlib), 0, PLAIN.length);
    write(new GZIPOutputStream(gzip), 0, 1000);
    write(new GZIPOutputStream(gzip), 1000, PLAIN.length);
    write(new ZstdOutputStream(unsized).setChecksum(true), 0, PLAIN.length);
    return List.of(
        new Case("zlib", Decompressor::zlib, zlib.toByteArray()),
        new Case("gzip members", Decompressor::gzip, gzip.toByteArray()),
        new Case("JDK zlib", () -> new JdkDeflate(Deflate.Wrapper.ZLIB), zlib.toByteArray()),
        new Case("JDK gzip", () -> new JdkDeflate(Deflate.Wrapper.GZIP), gzip.toByteArray()),
        new Case("zstd", Decompressor::zstd, Zstd.compress(PLAIN)),
        new Case("zstd without size", Decompressor::zstd, unsized.toByteArray()));
  }

  static List<Case> checksummed() throws IOException {
    return cases().stream().filter(each -> each.name().matches(".*(zlib|gzip|size).*")).toList();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void reportsHowMuchItWrote(Case each) throws DecodeException {
    MemorySegment roomy = Arena.ofAuto().allocate(PLAIN.length + 10);
    try (Decompressor decompressor = each.decompressor().get()) {
      assertThat(decompressor.decompress(offHeap(each.packed()), roomy)).isEqualTo(PLAIN.length);
      assertThat(roomy.toArray(JAVA_BYTE)).startsWith(PLAIN);
      assertThatThrownBy(() -> decompressor.decompressExactly(offHeap(each.packed()), roomy))
          .hasMessageContaining("decodes to " + PLAIN.length);
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void refusesOverlongOutputAndCutInput(Case each) {
    assertRefused(each, each.packed(), PLAIN.length - 1);
    assertRefused(each, Arrays.copyOf(each.packed(), each.packed().length - 9), PLAIN.length);
    assertRefused(each, new byte[0], PLAIN.length);
  }

  @ParameterizedTest
  @MethodSource("checksummed")
  void verifiesTheChecksum(Case each) {
    byte[] damaged = each.packed().clone();
    damaged[damaged.length - (each.name().contains("gzip") ? 5 : 1)] ^= 1;
    assertRefused(each, damaged, PLAIN.length);
  }

  private static void assertRefused(Case each, byte[] packed, int room) {
    MemorySegment output = Arena.ofAuto().allocate(room);
    try (Decompressor decompressor = each.decompressor().get()) {
      assertThatThrownBy(() -> decompressor.decompress(offHeap(packed), output))
          .isInstanceOf(DecodeException.class);
    }
  }

  private static MemorySegment offHeap(byte[] bytes) {
    return Arena.ofAuto().allocateFrom(JAVA_BYTE, bytes);
  }

  private static void write(OutputStream stream, int from, int to) throws IOException {
    try (stream) {
      stream.write(PLAIN, from, to - from);
    }
  }

  private static byte[] plain() {
    byte[] bytes = new byte[100_000];
    Random random = new Random(1);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) random.nextInt(7);
    }
    return bytes;
  }
}
