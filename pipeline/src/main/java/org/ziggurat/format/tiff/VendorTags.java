package org.ziggurat.format.tiff;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.ziggurat.format.kit.MetadataText;

/** Collects the text and the private tags of an image's pages, which can identify a patient. */
final class VendorTags {
  private static final int FIRST_PRIVATE_TAG = 32_768;
  private static final int ASCII = 2;
  private static final long MOST_CHARACTERS = 16 << 20;

  private static final Map<Integer, String> NAMES =
      Map.of(
          269,
          "DocumentName",
          Tag.DESCRIPTION,
          "ImageDescription",
          271,
          "Make",
          272,
          "Model",
          285,
          "PageName",
          Tag.SOFTWARE,
          "Software",
          306,
          "DateTime",
          315,
          "Artist",
          316,
          "HostComputer",
          Tag.XMP,
          "XMP");

  private VendorTags() {}

  /** The first page's tags by name, and those of later pages in this file that differ from them. */
  static Map<String, String> read(TiffFile file, PageStack stack) {
    Map<String, String> tags = new LinkedHashMap<>();
    Set<Long> seen = new HashSet<>();
    long characters = 0;
    for (Page page : stack.pages()) {
      if (!page.file().equals(file.path()) || !seen.add(page.ifd())) {
        continue;
      }
      if (characters > MOST_CHARACTERS) {
        file.note("The vendor's metadata passes 16 MiB; that of the later planes is left out.");
        break;
      }
      Ifd ifd = file.ifd(page.ifd());
      for (int tag : ifd.tags().filter(tag -> isVendors(ifd, tag)).toArray()) {
        String name = NAMES.getOrDefault(tag, "Tag " + tag);
        String value = MetadataText.textOrBase64(file.optionalBytes(ifd, tag));
        if (!value.isEmpty() && !value.equals(tags.get(name))) {
          tags.put(seen.size() == 1 ? name : "Plane " + (seen.size() - 1) + " " + name, value);
          characters += value.length();
        }
      }
    }
    return tags;
  }

  private static boolean isVendors(Ifd ifd, int tag) {
    TagValues field = ifd.field(tag);
    return field != null
        && tag != Tag.ICC_PROFILE
        && (tag >= FIRST_PRIVATE_TAG || tag == Tag.XMP || field.type() == ASCII);
  }
}
