package org.ziggurat.format.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/** Writes LSM files, with a thumbnail after each page as Zeiss's programs do. */
final class LsmWriter {
  final TiffBuilder tiff = new TiffBuilder();
  final ByteBuffer info = buffer(464);

  private final Coords shape;
  private final int bits;

  /** Voxels are 2 by 0.5 by 0.25 µm, and the interval is 3 s. */
  LsmWriter(Coords shape, int bits, int scanType) {
    this.shape = shape;
    this.bits = bits;
    info.putInt(0x0400494C).putInt(464);
    LongStream.of(shape.x(), shape.y(), shape.z(), shape.c(), shape.t())
        .forEach(size -> info.putInt((int) size));
    info.putDouble(40, 0.25e-6).putDouble(48, 0.5e-6).putDouble(56, 2e-6).putDouble(112, 3);
    info.putShort(88, (short) scanType);
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
  }

  private LsmWriter block(int field, ByteBuffer bytes) {
    info.putInt(field, tiff.raw(Arrays.copyOf(bytes.array(), bytes.position())));
    return this;
  }

  /** A count of rows, and the rows. */
  LsmWriter table(int field, int columns, double... values) {
    ByteBuffer bytes = buffer(8 + 8 * values.length);
    if (field == LsmInfo.TIME_STAMPS) {
      bytes.putInt(bytes.capacity());
    }
    bytes.putInt(values.length / columns);
    Arrays.stream(values).forEach(bytes::putDouble);
    return block(field, bytes);
  }

  /** Names two channels, in red and blue, and gives them one track's settings. */
  LsmWriter described() {
    ByteBuffer channels = buffer(100);
    IntStream.of(0, 2, 2, 24, 32, 0, 0x0000FF, 0xFF0000).forEach(channels::putInt);
    Stream.of("Ch1-T1\0", "Chµ-T1\0")
        .forEach(name -> channels.putInt(name.length()).put(name.getBytes(ISO_8859_1)));
    ByteBuffer scan = buffer(1000);
    entry(
        scan,
        0x10000000,
        List.of(
            0x10000004,
            "Plan-Apochromat 63x/1.40 Oil DIC",
            0x10000047,
            VendorFiles.PATIENT,
            0x20000000,
            List.of(
                0x40000000,
                List.of(
                    0x40000006, 1.0,
                    0x60000000,
                        List.of(
                            0x70000000,
                            List.of(0x70000014, "Ch2", 0x70000009, 36.5, 0x70000026, "DAPI")),
                    0xC0000000,
                        List.of(
                            0xD0000000,
                            List.of(0xD0000001, "Ch1"),
                            0xD0000000,
                            List.of(0xD0000001, "Ch2"))))));
    return block(LsmInfo.CHANNEL_COLOURS, channels)
        .block(LsmInfo.SCAN_INFORMATION, scan)
        .table(LsmInfo.CHANNEL_WAVELENGTHS, 2, -1, -1, 410e-9, 585e-9);
  }

  private static void entry(ByteBuffer out, int id, Object value) {
    out.putInt(id);
    if (value instanceof List<?> members) {
      out.putLong(0);
      for (int i = 0; i < members.size(); i += 2) {
        entry(out, (Integer) members.get(i), members.get(i + 1));
      }
      out.putInt(-1).putLong(0);
    } else if (value instanceof String text) {
      out.putInt(2).putInt(text.length() + 1).put(text.getBytes(ISO_8859_1)).put((byte) 0);
    } else {
      out.putInt(5).putInt(8).putDouble((Double) value);
    }
  }

  /** Appends a page with a strip for each channel, and further tags and their values. */
  LsmWriter page(long height, byte[][] strips, Object... more) {
    Map<Integer, Object> tags = TiffBuilder.tags(shape.x(), height, bits, more);
    tags.putAll(
        Map.of(
            Tag.SAMPLES_PER_PIXEL,
            shape.c(),
            Tag.PLANAR_CONFIGURATION,
            2,
            Tag.PHOTOMETRIC,
            2,
            Tag.ZEISS_LSM,
            info.array()));
    tiff.page(tags, strips).page(TiffBuilder.tags(1, 1, 8, Tag.SUBFILE_TYPE, 1), new byte[1]);
    return this;
  }

  static byte[][] strips(Block image, long t, long z) {
    return LongStream.range(0, image.box().shape().c())
        .mapToObj(c -> TiffBuilder.plane(image, t, c, z))
        .toArray(byte[][]::new);
  }

  /** Appends an image's planes, with z fastest. */
  LsmWriter pages(Block image, Object... more) {
    for (Coords plane :
        Box.of(new Coords(image.box().shape().t(), 1, image.box().shape().z(), 1, 1)).positions()) {
      page(shape.y(), strips(image, plane.t(), plane.z()), more);
    }
    return this;
  }

  /** LZW of under 250 bytes, each as a code of its own. */
  static byte[] lzw(byte[] bytes) {
    BigInteger codes = BigInteger.valueOf(256);
    for (byte each : bytes) {
      codes = codes.shiftLeft(9).or(BigInteger.valueOf(each & 0xFF));
    }
    byte[] signed =
        codes
            .shiftLeft(9)
            .or(BigInteger.valueOf(257))
            .shiftLeft(-9 * (bytes.length + 2) & 7)
            .toByteArray();
    return Arrays.copyOfRange(signed, 1, signed.length);
  }
}
