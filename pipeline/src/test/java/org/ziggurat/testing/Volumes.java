package org.ziggurat.testing;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;

/** Makes and opens the files of formats that hold one dense array. */
public final class Volumes {
  private Volumes() {}

  /** A block's voxels, with its axes in an order such as {@code cxyzt}, the fastest first. */
  public static byte[] bytes(Block block, String order, ByteOrder byteOrder) {
    int width = block.type().bytes();
    byte[] bytes = new byte[(int) block.voxels().byteSize()];
    for (Coords at : block.box().positions()) {
      long index = 0;
      for (int i = order.length() - 1; i >= 0; i--) {
        Axis axis = Axis.ALL.get("tczyx".indexOf(order.charAt(i)));
        index = index * block.box().shape().get(axis) + at.get(axis);
      }
      for (int i = 0; i < width; i++) {
        int place = byteOrder == ByteOrder.BIG_ENDIAN ? width - 1 - i : i;
        bytes[(int) index * width + place] = block.voxels().get(JAVA_BYTE, block.offsetOf(at) + i);
      }
    }
    return bytes;
  }

  /** Little-endian, in t,c,z,y,x order. */
  public static byte[] bytes(Block block) {
    return block.voxels().toArray(JAVA_BYTE);
  }

  public static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  public static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(stored)) {
      out.write(bytes);
    }
    return stored.toByteArray();
  }

  public static byte[] bzip2(byte[] bytes) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(stored, 1)) {
      out.write(bytes);
    }
    return stored.toByteArray();
  }

  /** These formats' datasets hold nothing open. */
  public static Dataset open(Path file, String... options) {
    try (Dataset dataset = Ziggurat.open(file.toString(), Settings.parse(List.of(options)))) {
      return dataset;
    }
  }

  public static Source image(Path file, String... options) {
    return open(file, options).series().getFirst().image();
  }
}
