package org.ziggurat.format.czi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.MetadataText;

/** The named files that lie in a CZI beside its sub-blocks. */
final class CziAttachments {
  /** A slide's photographs, each of which is a whole CZI. */
  private static final List<String> PICTURES = List.of("Label", "SlidePreview");

  private static final int ENTRY_BYTES = 128;

  /** Where each one's content starts in the file. */
  private final Map<String, Long> contents;

  private final BinaryInput file;

  CziAttachments(BinaryInput file, CziHeader header) {
    this.file = file;
    contents =
        header.attachments() == 0
            ? Map.of()
            : header.parse(
                file,
                header.attachments(),
                "ZISRAWATTDIR",
                "list of attachments",
                body -> list(body, header));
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
    if (start == null || !file.holds(start, 8 + 8 * timePoints) || file.number(start + 4, 4) != timePoints) {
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
