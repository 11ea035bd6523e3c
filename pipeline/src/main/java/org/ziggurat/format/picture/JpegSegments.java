package org.ziggurat.format.picture;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Reads EXIF, the ICC profile and comments from the segments before a JPEG's pixels. */
final class JpegSegments {
  private static final int APP0 = 0xE0;
  private static final int APP1 = 0xE1;
  private static final int APP2 = 0xE2;
  private static final int COMMENT = 0xFE;

  /** It is followed by a byte that numbers the part from 1, and one that counts the parts. */
  private static final String ICC_PREFIX = "ICC_PROFILE\0";

  private static final String XMP_PREFIX = "http://ns.adobe.com/xap/1.0/\0";

  private JpegSegments() {}

  /** Each segment starts with its marker and its length. */
  static void read(List<MemorySegment> segments, PictureTags tags) {
    Map<Integer, byte[]> parts = new TreeMap<>();
    Set<Integer> counts = new HashSet<>();
    for (MemorySegment segment : segments) {
      int marker = Byte.toUnsignedInt(segment.get(JAVA_BYTE, 1));
      if (marker == APP0
          || !(marker == APP1 || (marker == APP2 && tags.wantsProfile()) || tags.keepsPrivate())) {
        continue;
      }
      byte[] body = segment.asSlice(4).toArray(JAVA_BYTE);
      int numbers = ICC_PREFIX.length();
      if (marker == APP1 && PictureTags.isExif(body)) {
        tags.addExif(body);
      } else if (marker == APP2
          && PictureTags.startsWith(body, ICC_PREFIX)
          && body.length >= numbers + 2) {
        parts.put(
            Byte.toUnsignedInt(body[numbers]), Arrays.copyOfRange(body, numbers + 2, body.length));
        counts.add(Byte.toUnsignedInt(body[numbers + 1]));
      } else if (PictureTags.startsWith(body, XMP_PREFIX)) {
        tags.addPrivate("XMP", Arrays.copyOfRange(body, XMP_PREFIX.length(), body.length));
      } else {
        tags.addPrivate(marker == COMMENT ? "Comment" : "APP" + (marker - APP0), body);
      }
    }
    if (counts.equals(Set.of(parts.size()))
        && IntStream.rangeClosed(1, parts.size()).allMatch(parts::containsKey)) {
      ByteArrayOutputStream profile = new ByteArrayOutputStream();
      parts.values().forEach(profile::writeBytes);
      tags.setProfile(profile.toByteArray());
    } else if (!parts.isEmpty()) {
      tags.noteDamaged("ICC profile");
    }
  }
}
