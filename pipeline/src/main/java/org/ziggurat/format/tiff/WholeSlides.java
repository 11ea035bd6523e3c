package org.ziggurat.format.tiff;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;

/** Whole-slide formats, whose pages are levels and photographs of one image. */
final class WholeSlides {
  static final List<String> PHOTOGRAPHS = List.of("label", "macro", "thumbnail", "overview");

  private WholeSlides() {}

  /** Whether a name or description is that of a picture which comes with a slide. */
  static boolean namesPhotograph(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    for (String word : PHOTOGRAPHS) {
      if (lower.startsWith(word) || lower.endsWith(word + " image")) {
        return true;
      }
    }
    return false;
  }

  /** Aperio and Philips: the tiled pages are the slide. Null if the first is not tiled. */
  static @Nullable Contents readBrightfield(TiffFile file) {
    List<Page> tiled = new ArrayList<>();
    for (Page page : file.pages()) {
      if (page.encoding().tiled) {
        tiled.add(page);
      }
    }
    if (!file.pages().getFirst().encoding().tiled) {
      return null;
    }
    Deque<List<Page>> groups = new ArrayDeque<>(PlainTiff.group(tiled));
    PageStack stack = PageStack.along(Axis.Z, groups.removeFirst());
    ImageInfo info = DisplayTags.describe(file.name(), stack, file);
    String description = file.first().head(Tag.DESCRIPTION);
    double size = Text.number(Text.between(description, "|MPP = ", "|"));
    if (size > 0) {
      info = info.withCalibration(Calibration.micrometres(Double.NaN, size, size));
    }
    String format = description.startsWith("Aperio") ? "Aperio SVS" : "Philips TIFF";
    return contents(format, file, info, stack, groups);
  }

  /** Akoya's and PerkinElmer's QPTIFF, in which each channel is a page that describes itself. */
  static @Nullable Contents readQptiff(TiffFile file) {
    List<Page> full = new ArrayList<>();
    List<Page> reduced = new ArrayList<>();
    List<Channel> channels = new ArrayList<>();
    for (Page page : file.pages()) {
      String description = file.ifd(page.ifd()).text(Tag.DESCRIPTION);
      String type = element(description, "ImageType");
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
    return contents("QPTIFF", file, info, stack, new ArrayList<>(PlainTiff.group(reduced)));
  }

  private static Channel channel(String description, int index) {
    Channel fallback = Channel.unnamed(index, 2);
    String marker = element(description, "Biomarker");
    String name = marker.isEmpty() || marker.contains("<") ? element(description, "Name") : marker;
    int rgb = 0;
    for (String component : element(description, "Color").split(",", 3)) {
      rgb = rgb << 8 | ((int) Text.number(component) & 0xFF);
    }
    return new Channel(
        name.isEmpty() ? fallback.name() : Text.unescape(name), rgb == 0 ? fallback.rgb() : rgb);
  }

  private static String element(String xml, String name) {
    return Text.between(xml, "<" + name + ">", "</" + name + ">");
  }

  private static Contents contents(
      String format,
      TiffFile file,
      ImageInfo info,
      PageStack stack,
      Collection<List<Page>> smaller) {
    List<PageStack> levels = PlainTiff.takeLevels(stack, smaller);
    Contents contents = new Contents(format, file.path());
    contents.images.add(new TiffSource(info, stack, levels));
    int leftOut = file.pages().size() - stack.size() * (1 + levels.size());
    if (leftOut > 0) {
      contents.notes.add(
          "Left out as the slide's thumbnail, label or macro: "
              + Text.count(leftOut, "page")
              + ".");
    }
    return contents;
  }
}
