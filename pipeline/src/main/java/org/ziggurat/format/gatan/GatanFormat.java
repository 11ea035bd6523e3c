package org.ziggurat.format.gatan;

import java.nio.ByteOrder;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** DM3 and DM4 files. Each image but the thumbnail is a series. */
public final class GatanFormat implements InputFormat {
  /**
   * The version, a length, the byte order, the root's two flags, a small count of tags, and the
   * first tag's kind.
   */
  private static final Pattern SIGNATURE =
      Pattern.compile(
          "(?s)\\x00{3}(\\x03.{4}\\x00{3}[\\x00\\x01]{3}\\x00{2}|\\x04.{8}\\x00{3}[\\x00\\x01]{3}\\x00{6})..[\\x14\\x15]\\x00");

  private static final int MOST_VENDOR_CHARACTERS = 8 << 20;

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    StoragePath file = input.file();
    if (!SIGNATURE.matcher(input.head()).lookingAt()) {
      if (!input.isFolder() && FileNames.ending(file.fileName()).matches("dm[34]")) {
        throw ZigguratException.damaged(file, "it does not start as DigitalMicrograph's files do");
      }
      return Optional.empty();
    }
    DatasetBuilder builder =
        new DatasetBuilder(file, "Gatan DM" + (int) input.head().charAt(3)).addFile(file);
    try (BinaryInput in = new BinaryInput(file, ByteOrder.BIG_ENDIAN)) {
      DmTag root = DmTree.read(in);
      DmTag list = root.get("ImageList");
      Set<DmTag> thumbnails = Collections.newSetFromMap(new IdentityHashMap<>());
      for (DmTag thumbnail : root.get("Thumbnails").children()) {
        thumbnails.add(list.at(thumbnail.get("ImageIndex").number()));
      }
      List<DmTag> images =
          list.children().stream().filter(each -> !thumbnails.contains(each)).toList();
      IdentityHashMap<DmTag, DmTag> displays = displays(root);
      String stem = FileNames.stem(file.name());
      for (DmTag image : images) {
        String name = images.size() == 1 ? stem : (stem + " " + image.get("Name").text()).strip();
        Map<String, String> vendor =
            settings.has(Options.KEEP_PRIVATE)
                ? image.get("ImageTags").flatten(MOST_VENDOR_CHARACTERS / images.size())
                : Map.of();
        builder.add(
            new DmImage(file, image)
                .source(name, displays.getOrDefault(image, DmTag.ABSENT), vendor, builder::note));
      }
    }
    return Optional.of(builder.build());
  }

  /** Each image's display settings. A display names a source, which names the image. */
  private static IdentityHashMap<DmTag, DmTag> displays(DmTag root) {
    DmTag images = root.get("ImageList");
    DmTag sources = root.get("ImageSourceList");
    IdentityHashMap<DmTag, DmTag> displays = new IdentityHashMap<>();
    for (DmTag shown : root.get("DocumentObjectList").children()) {
      DmTag source = sources.at(shown.get("ImageSource").number());
      displays.putIfAbsent(
          images.at(source.get("ImageRef").number()), shown.get("ImageDisplayInfo"));
    }
    return displays;
  }
}
