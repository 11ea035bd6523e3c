package org.ziggurat.format.tiff;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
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
          Tag.MAKE,
          "Make",
          Tag.MODEL,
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

  /** Long lists that only locate the pixels. */
  private static final Set<Integer> NDPI_OFFSETS =
      Set.of(
          NdpiLevel.HIGH_OFFSETS,
          NdpiLevel.HIGH_LENGTHS,
          RestartJpeg.INTERVAL_STARTS,
          RestartJpeg.HIGH_INTERVAL_STARTS);

  private VendorTags() {}

  /** The first page's tags by name, and those of later pages in this file that differ from them. */
  static Map<String, String> read(TiffFile file, PageStack stack) {
    return read(
        file,
        stack.pages().stream()
            .filter(page -> page.file().equals(file.path()))
            .map(Page::ifd)
            .toList());
  }

  /** The same, for the pages whose IFDs are at these offsets. */
  static Map<String, String> read(TiffFile file, List<Long> offsets) {
    Map<String, String> tags = new LinkedHashMap<>();
    Set<Long> seen = new HashSet<>();
    long characters = 0;
    for (long offset : offsets) {
      if (!seen.add(offset)) {
        continue;
      }
      if (characters > MOST_CHARACTERS) {
        file.note("The vendor's metadata passes 16 MiB; that of the later planes is left out.");
        break;
      }
      Ifd ifd = file.ifd(offset);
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
        && !(ifd.has(Tag.NDPI_FORMAT) && NDPI_OFFSETS.contains(tag))
        && (tag >= FIRST_PRIVATE_TAG || tag == Tag.XMP || field.type() == ASCII);
  }
}
