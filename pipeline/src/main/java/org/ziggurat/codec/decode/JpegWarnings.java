package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides from libjpeg's warnings whether a stream is damaged. libjpeg decodes on through damage,
 * so each warning means wrong pixels, with one exception. Bytes that are left over before a marker
 * may be a writer's padding, or may be the true end of coded pixels that damage has put out of
 * step. Zeros are taken for padding, and so are a few bytes of any kind at the very end.
 */
final class JpegWarnings {
  /** A zeroed sector of a disk is longer. */
  static final int MOST_PADDING = 255;

  private static final int FEW_BYTES = 8;
  private static final Pattern LEFT_OVER =
      Pattern.compile("(\\d{1,10}) extraneous bytes before marker 0x(\\p{XDigit}{2})");

  private @Nullable String damage;
  private long leftOver;
  private boolean isBeforeEnd;

  /** Takes the text of a warning, and returns whether the stream may still be sound. */
  boolean add(String warning) {
    Matcher bytes = LEFT_OVER.matcher(warning);
    if (bytes.find()) {
      leftOver += Long.parseLong(bytes.group(1));
      isBeforeEnd |= !bytes.group(2).equals("d9");
    } else if (damage == null) {
      damage = warning.replace("Corrupt JPEG data: ", "");
    }
    return damage == null;
  }

  /** Counts bytes after the last scan that libjpeg was not asked to read. */
  void addLeftOverAtEnd(long bytes) {
    leftOver += bytes;
  }

  /** Whether bytes were left over before any marker but the last. */
  boolean hasLeftOverBeforeEnd() {
    return isBeforeEnd;
  }

  /**
   * Checks the stream that the warnings are about.
   *
   * @throws DecodeException if they show damage
   */
  void requireSound(MemorySegment stream, JpegHeader header) throws DecodeException {
    if (damage != null) {
      throw corrupt(damage);
    }
    if (leftOver > (isBeforeEnd ? 0 : FEW_BYTES)
        && leftOver > padding(stream.asSlice(header.scanOffset()))) {
      throw corrupt("its coded pixels end " + leftOver + " bytes too soon");
    }
  }

  static DecodeException corrupt(String how) {
    return new DecodeException("its JPEG stream is corrupt (" + how + ")");
  }

  /** The zeros before all markers together, since one warning may count those of several. */
  private static long padding(MemorySegment scans) {
    long padding = 0;
    long zeros = 0;
    boolean inMarker = false;
    for (long i = 0; i < scans.byteSize(); i++) {
      byte value = scans.get(JAVA_BYTE, i);
      if (value == (byte) 0xFF) {
        inMarker = true;
      } else if (inMarker) { // FF 00 is no marker, but stands for a coded FF.
        padding += value != 0 && zeros <= MOST_PADDING ? zeros : 0;
        zeros = 0;
        inMarker = false;
      } else {
        zeros = value == 0 ? zeros + 1 : 0;
      }
    }
    return padding;
  }
}
