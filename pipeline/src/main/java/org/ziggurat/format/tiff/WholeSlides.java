package org.ziggurat.format.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.util.xml.XmlElement;

/** Whole-slide formats, whose pages are one image's levels and photographs of the slide. */
final class WholeSlides {
  static final List<String> PHOTOGRAPHS = List.of("label", "macro", "thumbnail", "overview");

  private WholeSlides() {}

  /** Whether a name or description is that of a picture which comes with a slide. */
  static boolean namesPhotograph(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return PHOTOGRAPHS.stream()
        .anyMatch(word -> lower.startsWith(word) || lower.endsWith(word + " image"));
  }

  /** Aperio and Philips: the tiled pages are the slide. Null if the first is not tiled. */
  static @Nullable DatasetBuilder readBrightfield(TiffFile file) {

    if (!file.pages().getFirst().encoding().tiled) {
      return null;
    }
    List<Page> tiled = file.pages().stream().filter(page -> page.encoding().tiled).toList();
    Deque<List<Page>> groups = new ArrayDeque<>(PlainTiff.group(tiled));
    PageStack stack = PageStack.along(Axis.Z, groups.removeFirst());
    ImageInfo info = DisplayTags.describe(file.name(), stack, file);
    String description = file.first().head(Tag.DESCRIPTION);
    double size = MetadataText.number(MetadataText.between(description, "|MPP = ", "|"));
    if (size > 0) {
      info = info.withCalibration(Calibration.micrometres(Double.NaN, size, size));
    }
    String format = description.startsWith("Aperio") ? "Aperio SVS" : "Philips TIFF";
    return build(format, file, info, stack, groups);
  }

  /** Akoya's and PerkinElmer's QPTIFF, in which each channel is a page that describes itself. */
  static @Nullable DatasetBuilder readQptiff(TiffFile file) {
    List<Page> full = new ArrayList<>();
    List<Page> reduced = new ArrayList<>();
    List<Channel> channels = new ArrayList<>();
    for (Page page : file.pages()) {
      Ifd ifd = file.ifd(page.ifd());
      if (!isQptiff(ifd)) {
        continue;
      }
      XmlElement description = ifd.descriptionXml(UTF_8).orElse(null);
      if (description == null) {
        return null;
      }
      String type = description.child("ImageType").text();
      if (type.equals("FullResolution")) {
        full.add(page);
        channels.add(channel(description, channels.size()));
      } else if (type.equals("ReducedResolution")) {
        reduced.add(page);
      }
    }
    if (full.isEmpty()) {
      return null;
    }
    PageStack stack = PageStack.along(Axis.C, full);
    ImageInfo info = DisplayTags.describe(file.name(), stack, file);
    if (info.shape().c() == channels.size()) {
      info = info.withChannels(channels);
    }
    return build("QPTIFF", file, info, stack, new ArrayList<>(PlainTiff.group(reduced)));
  }

  private static Channel channel(XmlElement description, int index) {
    String marker = description.child("Biomarker").text();
    String name = marker.isEmpty() ? description.child("Name").text() : marker;
    int rgb = 0;
    for (String component : description.child("Color").text().split(",", 3)) {
      rgb = rgb << 8 | ((int) MetadataText.number(component) & 0xFF);
    }
    return new StatedChannel(name, rgb == 0 ? OptionalInt.empty() : OptionalInt.of(rgb))
        .or(Channel.unnamed(index, 2));
  }

  static boolean isQptiff(Ifd ifd) {
    return ifd.head(Tag.DESCRIPTION).contains("<PerkinElmer-QPI-ImageDescription");
  }

  private static DatasetBuilder build(
      String format,
      TiffFile file,
      ImageInfo info,
      PageStack stack,
      Collection<List<Page>> smaller) {
    List<PageStack> levels = PlainTiff.takeLevels(stack, smaller);
    DatasetBuilder builder = file.newDataset(format);
    builder.add(new TiffSource(info, stack, levels));
    int leftOut = file.pages().size() - stack.size() * (1 + levels.size());
    if (leftOut > 0) {
      builder.note(
          "Left out as the slide's thumbnail, label or macro: " + Page.count(leftOut) + ".");
    }
    return builder;
  }
}
