package org.ziggurat.format.czi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;

/** The named files that lie in a CZI beside its sub-blocks. */
final class CziAttachments {
  /** A slide's photographs, each of which is a whole CZI. */
  private static final List<String> PICTURES = List.of("Label", "SlidePreview");

  private static final int ENTRY_BYTES = 128;

  /** Where each one's content starts in the file. */
  private final Map<String, Long> contents;

  private final BinaryInput file;

  CziAttachments(BinaryInput file, CziHeader header, DatasetBuilder builder) {
    this.file = file;
    long position = header.attachments();
    // A list that is corrupt can be done without, but one past the end shows that the file is cut.
    file.require(header.base() + position, CziHeader.SEGMENT_HEADER_BYTES);
    Optional<Map<String, Long>> listed =
        position == 0
            ? Optional.of(Map.of())
            : file.unlessDamaged(
                () ->
                    header.parse(
                        file, position, "ZISRAWATTDIR", "attachments", body -> list(body, header)));
    if (listed.isEmpty()) {
      builder.note("The file's attachments cannot be read, so any time stamps or label are lost.");
    }
    contents = listed.orElse(Map.of());
  }

  /** The start of each photograph, by its name. */
  Map<String, Long> pictures() {
    Map<String, Long> pictures = new LinkedHashMap<>(contents);
    pictures.keySet().retainAll(PICTURES);
    return pictures;
  }

  /** Seconds on the instrument's clock, if there is one for each of so many time points. */
  double[] timeStamps(long timePoints) {
    Long start = contents.get("TimeStamps");
    if (start == null
        || !file.holds(start, 8 + 8 * timePoints)
        || file.number(start + 4, 4) != timePoints) {
      return new double[0];
    }
    ByteBuffer bytes = file.metadata(start + 8, 8 * timePoints, "time stamps");
    double[] stamps = new double[(int) timePoints];
    bytes.asDoubleBuffer().get(stamps);
    return stamps;
  }

  private static Map<String, Long> list(ByteBuffer body, CziHeader header) {
    Map<String, Long> contents = new LinkedHashMap<>();
    for (int i = 0; i < body.getInt(0); i++) {
      int entry = CziHeader.FIELD_BYTES + ENTRY_BYTES * i;
      byte[] name = new byte[80];
      body.get(entry + 48, name);
      if (body.getInt(entry + 20) == header.part()) {
        long segment = header.base() + body.getLong(entry + 12);
        contents.putIfAbsent(
            MetadataText.decode(name, UTF_8),
            segment + CziHeader.SEGMENT_HEADER_BYTES + CziHeader.FIELD_BYTES);
      }
    }
    return contents;
  }
}
