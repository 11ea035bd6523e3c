package org.ziggurat.format.czi;

import java.util.Optional;
import org.ziggurat.format.kit.BinaryInput;

/** Where a sub-block's own XML and then its pixels lie in the file. */
record SubBlockHeader(long xml, long xmlBytes, long pixelBytes) {
  /** Nothing if no sound sub-block starts there. */
  static Optional<SubBlockHeader> read(BinaryInput file, long position) {
    if (!CziHeader.isSegment(file, position, "ZISRAWSUBBLOCK")) {
      return Optional.empty();
    }
    long body = position + CziHeader.SEGMENT_HEADER_BYTES;
    long xmlBytes = file.number(body, 4);
    long attachmentBytes = file.number(body + 4, 4);
    long pixelBytes = file.number(body + 8, 8);
    // The three sizes are followed by a copy of the directory's entry.
    long entryBytes =
        SubBlockDirectory.ENTRY_BYTES
            + SubBlockDirectory.DIMENSION_BYTES * file.number(body + 44, 4);
    long fields = Math.max(CziHeader.FIELD_BYTES, 16 + entryBytes);
    long room = file.number(position + 16, 8) - fields - xmlBytes - attachmentBytes;
    return pixelBytes >= 0 && pixelBytes <= room
        ? Optional.of(new SubBlockHeader(body + fields, xmlBytes, pixelBytes))
        : Optional.empty();
  }

  long pixels() {
    return xml + xmlBytes;
  }
}
