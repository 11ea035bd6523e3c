package org.ziggurat.format.czi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.MetadataText;

/**
 * What a sub-block's own XML says. A number is NaN if it is not stated.
 *
 * @param y with {@code x}, where the sub-block's centre lies on the stage, in micrometres
 */
record SubBlockTags(Optional<Instant> time, double focus, double y, double x) {
  static final SubBlockTags NONE =
      new SubBlockTags(Optional.empty(), Double.NaN, Double.NaN, Double.NaN);

  private static final int LONGEST_XML = 64 << 10;

  /**
   * The tags of those sub-blocks that have any. Damage is left for the reading of pixels to find.
   */
  static IdentityHashMap<SubBlock, SubBlockTags> read(Collection<SubBlock> blocks) {
    IdentityHashMap<SubBlock, SubBlockTags> tags = new IdentityHashMap<>();
    for (List<SubBlock> inPart :
        blocks.stream().collect(Collectors.groupingBy(SubBlock::part)).values()) {
      try (BinaryInput file =
          new BinaryInput(inPart.getFirst().part().path(), ByteOrder.LITTLE_ENDIAN)) {
        file.expectHeaders(inPart.stream().mapToLong(SubBlock::position));
        for (SubBlock block : inPart) {
          SubBlockHeader.read(file, block.position())
              .filter(
                  header -> header.xmlBytes() > 0 && file.holds(header.xml(), header.xmlBytes()))
              .map(
                  header ->
                      file.text(
                          header.xml(), Math.min(header.xmlBytes(), LONGEST_XML), UTF_8, "tags"))
              .ifPresent(xml -> tags.put(block, parse(xml)));
        }
      }
    }
    return tags;
  }

  private static SubBlockTags parse(String xml) {
    return new SubBlockTags(
        instant(tag(xml, "AcquisitionTime")),
        MetadataText.number(tag(xml, "FocusPosition")),
        centre(xml, "Y"),
        centre(xml, "X"));
  }

  /** The stage's position is that of the camera's centre, from which a smaller frame is offset. */
  private static double centre(String xml, String axis) {
    double offset = MetadataText.number(tag(xml, "RoiCenterOffset" + axis));
    return MetadataText.number(tag(xml, "Stage" + axis + "Position"))
        + (Double.isNaN(offset) ? 0 : offset);
  }

  private static String tag(String xml, String name) {
    return MetadataText.between(xml, "<" + name + ">", "<");
  }

  private static Optional<Instant> instant(String text) {
    try {
      return text.isEmpty()
          ? Optional.empty()
          : Optional.of(
              Instant.from(DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(text)));
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }
}
