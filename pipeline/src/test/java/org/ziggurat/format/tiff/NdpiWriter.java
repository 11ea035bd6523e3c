package org.ziggurat.format.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.Voxels;

/** Writes NDPI files, whose pages may start after a hole that takes no room on the disk. */
final class NdpiWriter {
  /** Java's encoder codes colour in units of 16 by 16 pixels, and grey in units of 8 by 8. */
  private static final int INTERVAL_WIDTH = 32;

  private final ByteBuffer out = ByteBuffer.allocate(1 << 20).order(LITTLE_ENDIAN);
  private final long hole;
  private long firstIfd;
  private int lastLink = -1;

  /** A page's JPEG, where its intervals start, and what it decodes to. */
  record Scan(byte[] jpeg, List<Integer> starts, Block voxels) {}

  NdpiWriter(long hole) {
    this.hole = 12 + hole;
  }

  /** Joins small JPEGs into one. The chroma is even, so that it is the same either way. */
  static Scan scan(int width, int height, int samples, int seed) throws IOException {
    int rows = samples == 3 ? 16 : 8;
    Block voxels = Voxels.zeros(Box.of(new Coords(1, samples, 1, height, width)), VoxelType.UINT8);
    ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
    List<Integer> starts = new ArrayList<>();
    Map<Integer, byte[]> parts = new HashMap<>();
    Map<Integer, Block> decoded = new HashMap<>();
    Coords interval = new Coords(1, samples, 1, rows, INTERVAL_WIDTH);
    for (Coords cell : voxels.box().cells(interval).positions()) {
      int kind = (starts.size() + seed) % 7;
      if (!parts.containsKey(kind)) {
        parts.put(kind, part(samples, rows, kind));
        decoded.put(kind, Pictures.decode(parts.get(kind)));
      }
      byte[] part = Objects.requireNonNull(parts.get(kind));
      voxels.copyFrom(Objects.requireNonNull(decoded.get(kind)).translate(cell.times(interval)));
      int scanHeader = find(part, 0xDA);
      int data = scanHeader + 8 + 2 * samples;
      if (starts.isEmpty()) {
        ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(part, scanHeader));
        int frame = find(part, 0xC0);
        header
            .putChar(frame + 5, (char) height)
            .putChar(frame + 7, (char) (width > 65_535 ? 0 : width));
        jpeg.writeBytes(header.array());
        jpeg.writeBytes(new byte[] {-1, (byte) 0xDD, 0, 4, 0, (byte) (INTERVAL_WIDTH / rows)});
        jpeg.write(part, scanHeader, data - scanHeader);
      } else {
        jpeg.writeBytes(new byte[] {-1, (byte) (0xD0 + (starts.size() - 1) % 8)});
      }
      starts.add(jpeg.size());
      jpeg.write(part, data, part.length - 2 - data);
    }
    jpeg.writeBytes(new byte[] {-1, (byte) 0xD9});
    return new Scan(jpeg.toByteArray(), starts, voxels);
  }

  private static byte[] part(int samples, int rows, int kind) throws IOException {
    BufferedImage image =
        new BufferedImage(
            INTERVAL_WIDTH,
            rows,
            samples == 3 ? BufferedImage.TYPE_3BYTE_BGR : BufferedImage.TYPE_BYTE_GRAY);
    for (int i = 0; i < INTERVAL_WIDTH * rows * samples; i++) {
      int x = i / samples % INTERVAL_WIDTH;
      int y = i / samples / INTERVAL_WIDTH;
      image
          .getRaster()
          .setSample(x, y, i % samples, 60 + 15 * kind + x + 2 * y - 20 * (i % samples));
    }
    return Pictures.encode(image, "jpeg", _ -> {});
  }

  private static int find(byte[] jpeg, int marker) {
    return new String(jpeg, StandardCharsets.ISO_8859_1).indexOf("\u00FF" + (char) marker);
  }

  /** Appends a JPEG page at a focal plane in nanometres, with further tags and their values. */
  NdpiWriter page(Scan scan, float magnification, int focus, Object... more) {
    Coords shape = scan.voxels.box().shape();
    Map<Integer, Object> tags =
        TiffBuilder.tags(
            shape.x(),
            shape.y(),
            8,
            Tag.COMPRESSION,
            7,
            Tag.SAMPLES_PER_PIXEL,
            shape.c(),
            NdpiSlide.MAGNIFICATION,
            magnification,
            NdpiSlide.FOCUS,
            focus,
            RestartJpeg.INTERVAL_STARTS,
            scan.starts.stream().mapToInt(Integer::intValue).toArray(),
            Tag.STRIP_OFFSETS,
            append(scan.jpeg),
            Tag.STRIP_BYTE_COUNTS,
            scan.jpeg.length);
    for (int i = 0; i < more.length; i += 2) {
      tags.put((Integer) more[i], more[i + 1]);
    }
    return page(tags);
  }

  /** Appends an IFD. A value is a whole number, a float, a text or an array of ints. */
  NdpiWriter page(Map<Integer, Object> tags) {
    tags.put(Tag.NDPI_FORMAT, 1);
    ByteBuffer entries = ByteBuffer.allocate(12 * tags.size()).order(LITTLE_ENDIAN);
    ByteBuffer highBits = ByteBuffer.allocate(4 * tags.size()).order(LITTLE_ENDIAN);
    tags.forEach(
        (tag, value) -> {
          int type = value instanceof String ? 2 : value instanceof Float ? TagValues.FLOAT : 4;
          int count = 1;
          long word;
          if (value instanceof String text) {
            count = text.length() + 5;
            word = append(Arrays.copyOf(text.getBytes(UTF_8), count));
          } else if (value instanceof int[] numbers) {
            count = numbers.length;
            word = hole + out.position();
            Arrays.stream(numbers).forEach(out::putInt);
          } else {
            word =
                value instanceof Float real
                    ? Integer.toUnsignedLong(Float.floatToIntBits(real))
                    : ((Number) value).longValue();
          }
          entries
              .putShort(tag.shortValue())
              .putShort((short) type)
              .putInt(count)
              .putInt((int) word);
          highBits.putInt((int) (word >> 32));
        });
    if (lastLink < 0) {
      firstIfd = hole + out.position();
    } else {
      out.putLong(lastLink, hole + out.position());
    }
    lastLink = out.putShort((short) tags.size()).put(entries.array()).position();
    out.putLong(0).put(highBits.array());
    return this;
  }

  /** Appends bytes, and returns their offset. */
  long append(byte[] bytes) {
    out.put(bytes);
    return hole + out.position() - bytes.length;
  }

  private ByteBuffer header() {
    return ByteBuffer.allocate(12)
        .order(LITTLE_ENDIAN)
        .put("II*\0".getBytes(UTF_8))
        .putLong(firstIfd)
        .flip();
  }

  /** Of a file without a hole. */
  byte[] bytes() {
    return ByteBuffer.allocate(12 + out.position())
        .put(header())
        .put(out.array(), 0, out.position())
        .array();
  }

  Path save(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(
            file,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.SPARSE)) {
      channel.write(header(), 0);
      channel.write(ByteBuffer.wrap(out.array(), 0, out.position()), hole);
    }
    return file;
  }
}
