package org.ziggurat.format.chunked;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.TestInputs;

/** Writes small Zarr and N5 stores value by value, without the code under test. */
public final class Fixtures {
  private Fixtures() {}

  /** Writes JSON that is typed with single quotes. */
  public static Path json(Path file, String text) {
    return write(file, text.replace('\'', '"').getBytes(UTF_8));
  }

  public static Path write(Path file, byte[] bytes) {
    try {
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The values of a box, with zeros outside the image.
   *
   * @param order the axes as they are to be stored, slowest first
   */
  public static byte[] values(Block image, Box box, String order, ByteOrder endian) {
    int size = image.type().bytes();
    byte[] bytes = new byte[(int) box.volume() * size];
    for (Coords at : box.intersect(image.box()).positions()) {
      long index = 0;
      for (int d = 0; d < order.length(); d++) {
        Axis axis = Axis.ALL.get("tczyx".indexOf(order.charAt(d)));
        index = index * box.shape().get(axis) + at.minus(box.min()).get(axis);
      }
      for (int b = 0; b < size; b++) {
        int place = endian == LITTLE_ENDIAN ? b : size - 1 - b;
        bytes[(int) index * size + place] = image.voxels().get(JAVA_BYTE, image.offsetOf(at) + b);
      }
    }
    return bytes;
  }

  public static byte[] gzip(byte[] plain) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** The numbers of these axes, with a separator between them. */
  public static String join(Coords values, String axes, String separator) {
    return axes.chars()
        .mapToObj(letter -> values.toList().get("tczyx".indexOf(letter)).toString())
        .collect(Collectors.joining(separator));
  }

  /** An uncompressed Zarr v2 array in one chunk. */
  public static void zarrArray(Path folder, Block image, String axes) {
    VoxelType type = image.type();
    String shape = join(image.box().shape(), axes, ",");
    json(
        folder.resolve(".zarray"),
        "{'zarr_format':2,'shape':[%s],'chunks':[%s],'dtype':'<%c%d','order':'C','fill_value':0}"
            .formatted(shape, shape, type.toString().charAt(0), type.bytes()));
    write(
        folder.resolve(join(Coords.ZEROS, axes, ".")),
        values(image, image.box(), axes, LITTLE_ENDIAN));
  }

  /** An N5 dataset with gzip, whose edge blocks are cut or padded. */
  public static void n5Dataset(
      Path folder, Block image, Coords block, boolean padded, String more) {
    json(
        folder.resolve("attributes.json"),
        "{'dimensions':[%s],'blockSize':[%s],'dataType':'%s','compression':{'type':'gzip'}%s}"
            .formatted(
                join(image.box().shape(), "xyz", ","),
                join(block, "xyz", ","),
                image.type(),
                more));
    for (Coords index : image.box().cells(block).positions()) {
      Box box = padded ? Box.cell(index, block) : Box.cell(index, block).intersect(image.box());
      byte[] payload = gzip(values(image, box, "zyx", ByteOrder.BIG_ENDIAN));
      ByteBuffer file = ByteBuffer.allocate(16 + payload.length).putInt(3);
      Axis.SPATIAL.reversed().forEach(axis -> file.putInt((int) box.shape().get(axis)));
      write(folder.resolve(join(index, "xyz", "/")), file.put(payload).array());
    }
  }

  /** The first image of an input that holds no file open. */
  public static Source image(Path input) {
    return TestInputs.open(input).series().getFirst().image();
  }
}
