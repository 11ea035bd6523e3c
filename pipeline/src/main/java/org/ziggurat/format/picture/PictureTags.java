package org.ziggurat.format.picture;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Collects what a PNG or JPEG file says beside its pixels. Damage in it is noted, not refused. */
final class PictureTags {
  static final int LONGEST = 16 << 20;

  private static final String EXIF_PREFIX = "Exif\0\0";
  private static final int ORIENTATION_TAG = 274;
  private static final int ENTRY_BYTES = 12;
  private static final int LONG_TYPE = 4;

  private final boolean wantsProfile;
  private final boolean keepsPrivate;
  private final Map<String, String> vendor = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private @Nullable Orientation orientation;
  private @Nullable ColourProfile profile;
  private long privateBytes;

  private PictureTags(boolean wantsProfile, boolean keepsPrivate) {
    this.wantsProfile = wantsProfile;
    this.keepsPrivate = keepsPrivate;
  }

  static PictureTags all(Settings settings) {
    return new PictureTags(true, settings.has(Options.KEEP_PRIVATE));
  }

  /** For the further files of a folder, of which only the pixels are wanted. */
  static PictureTags orientationOnly() {
    return new PictureTags(false, false);
  }

  boolean wantsProfile() {
    return wantsProfile;
  }

  boolean keepsPrivate() {
    return keepsPrivate && privateBytes < LONGEST;
  }

  Orientation orientation() {
    return orientation == null ? Orientation.TOP_LEFT : orientation;
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  void setProfile(byte[] bytes) {
    profile = bytes.length == 0 ? null : ColourProfile.of(bytes);
  }

  void noteDamaged(String part) {
    notes.add("The file's " + part + " is damaged or too large, and is left out.");
  }

  /** Keeps free text or a maker's own data, if the user has asked for it. */
  void addPrivate(String name, byte[] bytes) {
    if (keepsPrivate()) {
      privateBytes += bytes.length;
      vendor.merge(
          name, MetadataText.textOrBase64(bytes), (before, added) -> before + "\n" + added);
    }
  }

  static boolean isExif(byte[] segment) {
    return startsWith(segment, EXIF_PREFIX);
  }

  static boolean startsWith(byte[] bytes, String prefix) {
    return new String(
            bytes, 0, Math.min(bytes.length, prefix.length()), StandardCharsets.ISO_8859_1)
        .equals(prefix);
  }

  /** EXIF is a TIFF without pixels, with a prefix in JPEG. Of several, the first counts. */
  void addExif(byte[] bytes) {
    addPrivate("EXIF", bytes);
    int start = isExif(bytes) ? EXIF_PREFIX.length() : 0;
    try {
      if (orientation == null) {
        orientation = orientationIn(ByteBuffer.wrap(bytes, start, bytes.length - start).slice());
      }
    } catch (IndexOutOfBoundsException _) {
      noteDamaged("EXIF, which says which way is up,");
    }
  }

  private static Orientation orientationIn(ByteBuffer tiff) {
    tiff.order(tiff.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    int directory = tiff.getInt(4);
    for (int i = 0; i < tiff.getChar(directory); i++) {
      int entry = directory + 2 + i * ENTRY_BYTES;
      if (tiff.getChar(entry) == ORIENTATION_TAG) {
        return Orientation.of(
            tiff.getChar(entry + 2) == LONG_TYPE
                ? tiff.getInt(entry + 8)
                : tiff.getChar(entry + 8));
      }
    }
    return Orientation.TOP_LEFT;
  }

  ImageInfo applyTo(ImageInfo info) {
    ColourProfile found = profile;
    return found == null && vendor.isEmpty()
        ? info
        : info.withMetadata(m -> (found == null ? m : m.colourProfile(found)).vendor(vendor));
  }
}
