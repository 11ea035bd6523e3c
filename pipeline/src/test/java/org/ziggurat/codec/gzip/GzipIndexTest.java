package org.ziggurat.codec.gzip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.Deflater;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.testing.Volumes;

class GzipIndexTest {
  private static final byte[] DATA = mixed();

  /** Noise, rare bytes with long codes, and repeats at every distance. */
  private static byte[] mixed() {
    SplittableRandom random = new SplittableRandom(1);
    byte[] bytes = new byte[700_000];
    for (int at = 0; at < bytes.length; ) {
      int end = Math.min(bytes.length, at + 1 + random.nextInt(600));
      int kind = random.nextInt(3);
      int distance = Math.min(at, 1 + random.nextInt(1 << random.nextInt(16)));
      for (; at < end; at++) {
        bytes[at] =
            switch (kind) {
              case 0 -> bytes[at - distance];
              case 1 -> (byte) Long.numberOfTrailingZeros(random.nextLong());
              default -> (byte) (random.nextGaussian() * 20);
            };
      }
    }
    return bytes;
  }

  private static byte[] gzip(byte[] bytes, int level, int strategy) throws IOException {
    GzipParameters parameters = new GzipParameters();
    parameters.setCompressionLevel(level);
    parameters.setDeflateStrategy(strategy);
    parameters.setFileName("scan.nii");
    parameters.setComment("a comment");
    parameters.setHeaderCRC(true);
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = new GzipCompressorOutputStream(stored, parameters)) {
      out.write(bytes);
    }
    return stored.toByteArray();
  }

  private static InputStream open(GzipIndex index, long start, byte[] stored) {
    return index.open(start, at -> new ByteArrayInputStream(stored, (int) at, stored.length));
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 0", "6, 1", "9, 0", "6, " + Deflater.HUFFMAN_ONLY})
  void everyRestartPointGivesTheRestOfTheStream(int level, int strategy) throws IOException {
    byte[] stored = gzip(DATA, level, strategy);
    GzipIndex index = new GzipIndex(100_000);
    assertThat(open(index, 0, stored).readAllBytes()).isEqualTo(DATA);
    for (int wanted = 200_000; wanted < DATA.length; wanted += 130_000) {
      int start = (int) index.startBefore(wanted);
      assertThat(start).isBetween(wanted - 170_000, wanted);
      assertThat(open(index, start, stored).readAllBytes())
          .isEqualTo(Arrays.copyOfRange(DATA, start, DATA.length));
    }
  }

  @Test
  void membersFollowOneAnotherAndPaddingIsIgnored() throws IOException {
    byte[] small = {1, 1, 1, 1, 1, 1, 2};
    byte[] stored =
        Volumes.join(
            Volumes.gzip(small),
            Volumes.gzip(new byte[0]),
            Volumes.gzip(DATA),
            Volumes.gzip(small),
            new byte[9]);
    GzipIndex index = new GzipIndex(1);
    byte[] all = Volumes.join(small, DATA, small);
    assertThat(open(index, 0, stored).readNBytes(300_000)).isEqualTo(Arrays.copyOf(all, 300_000));
    // A second stream overtakes the first, and so goes on with its checksum.
    assertThat(open(index, 0, stored).readAllBytes()).isEqualTo(all);
  }

  @Test
  void aWrongChecksumFailsEveryTime() throws IOException {
    byte[] stored = gzip(DATA, 0, 0);
    stored[1000] ^= 1;
    GzipIndex index = new GzipIndex(1);
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> open(index, index.startBefore(DATA.length), stored).readAllBytes())
          .hasMessageContaining("checksum");
    }
  }

  @Test
  void noDamageGoesUnnoticed() throws IOException {
    byte[] data = Arrays.copyOf(DATA, 1500);
    byte[] stored = Volumes.gzip(data);
    for (int at = 10; at < stored.length; at += 3) {
      byte[] cut = Arrays.copyOf(stored, at);
      assertThatThrownBy(() -> open(new GzipIndex(1), 0, cut).readAllBytes())
          .isInstanceOf(EOFException.class);
      byte[] changed = stored.clone();
      changed[at] ^= (byte) 0xFF;
      assertThatThrownBy(() -> open(new GzipIndex(1), 0, changed).readAllBytes())
          .isInstanceOf(IOException.class);
    }
  }
}
