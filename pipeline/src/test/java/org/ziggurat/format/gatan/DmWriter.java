package org.ziggurat.format.gatan;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ziggurat.testing.Volumes;

/** Writes the tags of a DM3 or a DM4. */
public final class DmWriter {
  private final int version;
  private final ByteOrder order;

  DmWriter(int version, ByteOrder order) {
    this.version = version;
    this.order = order;
  }

  private byte[] words(long... words) {
    ByteBuffer bytes = ByteBuffer.allocate(words.length * (version == 3 ? 4 : 8));
    for (long word : words) {
      if (version == 3) {
        bytes.putInt((int) word);
      } else {
        bytes.putLong(word);
      }
    }
    return bytes.array();
  }

  private byte[] tag(int kind, String name, byte[] body) {
    return Volumes.join(
        new byte[] {(byte) kind, 0, (byte) name.length()},
        name.getBytes(StandardCharsets.ISO_8859_1),
        version == 3 ? new byte[0] : words(body.length),
        body);
  }

  private byte[] children(byte[]... tags) {
    return Volumes.join(new byte[2], words(tags.length), Volumes.join(tags));
  }

  private byte[] data(String name, byte[] value, long... type) {
    return tag(
        21,
        name,
        Volumes.join(new byte[] {'%', '%', '%', '%'}, words(type.length), words(type), value));
  }

  byte[] group(String name, byte[]... tags) {
    return tag(20, name, children(tags));
  }

  byte[] number(String name, double value) {
    return data(name, ByteBuffer.allocate(8).order(order).putDouble(value).array(), 7);
  }

  byte[] text(String name, String text) {
    byte[] bytes =
        text.getBytes(
            order == ByteOrder.BIG_ENDIAN ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE);
    return data(name, bytes, 20, 4, text.length());
  }

  /** With steps of 2 from -10, in units with commas between, for each dimension. */
  byte[] image(
      String name, int dataType, byte[] pixels, List<Integer> sizes, String units, byte[]... tags) {
    byte[][] dimensions =
        Stream.of(units.split(",", -1))
            .map(unit -> group("", number("Origin", 5), number("Scale", 2), text("Units", unit)))
            .toArray(byte[][]::new);
    return group(
        "",
        group(
            "ImageData",
            group(
                "Calibrations",
                group("Brightness", number("Origin", 4), number("Scale", 0.5), text("Units", "e-")),
                group("Dimension", dimensions)),
            data("Data", pixels, 20, 10, pixels.length),
            number("DataType", dataType),
            group(
                "Dimensions", sizes.stream().map(size -> number("", size)).toArray(byte[][]::new))),
        group("ImageTags", tags),
        text("Name", name));
  }

  /** A thumbnail, and then the images. The first has a display range of 10 to 20. */
  byte[] file(byte[]... images) {
    byte[] thumbnail = image("", 23, new byte[4], List.of(1, 1), "");
    byte[] root =
        children(
            data("ApplicationBounds", new byte[6], 15, 0, 2, 0, 2, 0, 3),
            group(
                "DocumentObjectList",
                group(
                    "",
                    number("ImageSource", 0),
                    group(
                        "ImageDisplayInfo",
                        number("DoAutoSurvey", 0),
                        number("LowLimit", 10),
                        number("HighLimit", 20)))),
            group(
                "ImageList",
                Stream.concat(Stream.of(thumbnail), Stream.of(images)).toArray(byte[][]::new)),
            group("ImageSourceList", group("", number("ImageRef", 1))),
            group("Thumbnails", group("", number("ImageIndex", 0))));
    return Volumes.join(
        new byte[] {0, 0, 0, (byte) version},
        words(root.length),
        new byte[] {0, 0, 0, (byte) (order == ByteOrder.BIG_ENDIAN ? 0 : 1)},
        root,
        new byte[8]);
  }

  public static Map<String, byte[]> seeds() {
    DmWriter three = new DmWriter(3, ByteOrder.BIG_ENDIAN);
    DmWriter four = new DmWriter(4, ByteOrder.LITTLE_ENDIAN);
    return Map.of(
        "image.dm3", three.file(three.image("a", 23, new byte[48], List.of(4, 3), "nm,nm")),
        "spectra.dm4", four.file(four.image("a", 1, new byte[48], List.of(4, 3, 2), "nm,nm,eV")));
  }
}
