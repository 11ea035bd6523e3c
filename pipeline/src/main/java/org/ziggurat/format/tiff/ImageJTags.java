package org.ziggurat.format.tiff;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;

/**
 * The plane labels, lookup tables and display ranges in ImageJ's two private tags. One tag lists
 * the lengths of the blocks in the other, whose first block gives the number of blocks of each
 * type.
 *
 * @param labels of the first planes
 * @param tables each channel's 256 colours
 * @param ranges each channel's least and greatest shown value
 */
record ImageJTags(List<String> labels, List<List<Integer>> tables, List<Double> ranges) {
  private static final int RANGES = 0x72616E67;
  private static final int MAGIC = 0x494A494A;
  private static final int LABELS = 0x6C61626C;
  private static final int LOOKUP_TABLES = 0x6C757473;
  private static final int LOOKUP_TABLE_BYTES = 768;
  private static final int LONGEST_LABEL_BYTES = 512;

  /** ImageJ's colours for a composite's channels, which it does not always save. */
  private static final List<Integer> COMPOSITE =
      List.of(0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF, 0x00FFFF, 0xFF00FF, 0xFFFF00);

  static ImageJTags read(Ifd ifd, ImageInfo info) {
    ImageJTags tags = new ImageJTags(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    TagValues lengths = ifd.field(Tag.IMAGEJ_BYTE_COUNTS);
    TagValues data = ifd.field(Tag.IMAGEJ_METADATA);
    BinaryInput input = ifd.input();
    if (lengths == null || data == null || input.number(data.position(), 4) != MAGIC) {
      return tags;
    }
    long headerEnd = data.position() + ifd.number(lengths, 0);
    long position = headerEnd;
    long block = 1;
    long wanted = 2 * info.shape().c();
    for (long entry = data.position() + 4; entry + 8 <= headerEnd; entry += 8) {
      long type = input.number(entry, 4);
      long count = input.number(entry + 4, 4);
      for (long i = 0; i < count && block < lengths.count(); i++) {
        long length = ifd.number(lengths, block++);
        if (type == LABELS && tags.labels.size() < wanted) {
          ByteBuffer text = input.bytes(position, Math.clamp(length, 0, LONGEST_LABEL_BYTES));
          tags.labels.add(text.asCharBuffer().toString().split("\n", 2)[0].strip());
        } else if (type == LOOKUP_TABLES && length == LOOKUP_TABLE_BYTES && i < wanted) {
          tags.tables.add(table(input.bytes(position, LOOKUP_TABLE_BYTES).array()));
        } else if (type == RANGES && i == 0 && input.holds(position, length)) {
          for (long at = 0; at < Math.min(length / Double.BYTES, wanted); at++) {
            tags.ranges.add(
                Double.longBitsToDouble(input.number(position + at * Double.BYTES, Double.BYTES)));
          }
        }
        position += length;
      }
    }
    return tags;
  }

  /** All the reds come first, then the greens, then the blues. */
  private static List<Integer> table(byte[] bytes) {
    return IntStream.range(0, 256)
        .mapToObj(
            i -> (bytes[i] & 0xFF) << 16 | (bytes[256 + i] & 0xFF) << 8 | (bytes[512 + i] & 0xFF))
        .toList();
  }

  /** Names and colours the channels, given the display mode from the description. */
  ImageInfo applyTo(ImageInfo info, String mode) {
    int count = info.channels().size();
    boolean named = labelsNameChannels(info.shape());
    boolean composite = count > 1 && (mode.equals("composite") || mode.equals("color"));
    List<Channel> channels = new ArrayList<>();
    for (Channel channel : info.channels()) {
      int c = channels.size();
      int rgb = composite && c < COMPOSITE.size() ? COMPOSITE.get(c) : channel.rgb();
      Channel stated = channel.withName(named ? labels.get(c) : channel.name()).withRgb(rgb);
      channels.add(c < tables.size() ? ColourMaps.shownThrough(stated, tables.get(c)) : stated);
    }
    return info.withChannels(channels);
  }

  /** The planes' labels are channel names if they differ by channel and repeat along z and t. */
  private boolean labelsNameChannels(Coords shape) {
    int count = (int) shape.c();
    if (count == 1 || labels.size() < count) {
      return false;
    }
    List<String> first = labels.subList(0, count);
    return new HashSet<>(first).size() == count
        && !first.contains("")
        && !first.getFirst().startsWith("c:1/")
        && (labels.size() < 2 * count || first.equals(labels.subList(count, 2 * count)));
  }
}
