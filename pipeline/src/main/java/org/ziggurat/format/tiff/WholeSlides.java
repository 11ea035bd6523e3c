package org.ziggurat.format.tiff;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;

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

  /** A slide in colour is bright field, so what was not scanned is white. Fluorescence is dark. */
  static PageStack onGlass(PageStack stack) {
    PageEncoding encoding = stack.first().encoding();
    boolean isBrightField =
        DisplayTags.isRgb(encoding)
            && stack.grid().c() == 1
            && stack.type().isUnsigned()
            && !encoding.isPacked();
    return isBrightField ? stack.with(PageStack.Reading.WHITE_WHERE_EMPTY) : stack;
  }

  /**
   * The magnification in the name of an objective, such as "40X Plan Apo"; NaN if there is none.
   */
  static double magnification(String objective) {
    Matcher matcher =
        Pattern.compile("(?<![0-9.])([0-9]{1,3}(\\.[0-9]+)?) ?[xX](?![a-zA-Z])").matcher(objective);
    return matcher.find() ? MetadataText.number(matcher.group(1)) : Double.NaN;
  }

  /** Aperio's SVS, whose tiled pages are the slide. Null if the first is not tiled. */
  static @Nullable DatasetBuilder readAperio(TiffFile file) {
    if (!file.pages().getFirst().encoding().tiled) {
      return null;
    }
    List<Page> tiled = file.pages().stream().filter(page -> page.encoding().tiled).toList();
    Deque<List<Page>> groups = new ArrayDeque<>(PlainTiff.group(tiled));
    PageStack stack = PageStack.along(Axis.Z, groups.removeFirst());
    ImageInfo info = DisplayTags.describe(file.name(), stack, file);
    Map<String, String> values = new HashMap<>();
    for (String field : file.first().text(Tag.DESCRIPTION).split("\\|", -1)) {
      String[] pair = field.split("=", 2);
      // A copy that was cut from a slide repeats the original's fields after its own.
      values.putIfAbsent(pair[0].strip(), pair[pair.length - 1].strip());
    }
    ToDoubleFunction<String> number = key -> MetadataText.number(values.getOrDefault(key, ""));
    double size = number.applyAsDouble("MPP");
    if (size > 0) {
      info = info.withCalibration(Calibration.micrometres(Double.NaN, size, size));
    }
    Optics exposure =
        Optics.NONE.with(
            Optics.Quantity.EXPOSURE,
            number.applyAsDouble("Exposure Time") * number.applyAsDouble("Exposure Scale"));
    StatedChannel dye =
        new StatedChannel(
            info.shape().c() == 1 ? values.getOrDefault("Dye", "") : "", OptionalInt.empty());
    info =
        info.withChannels((_, channel) -> dye.or(channel).withOptics(exposure))
            .withMetadata(
                m ->
                    m.optics(
                        Optics.NONE.with(
                            Optics.Quantity.MAGNIFICATION, number.applyAsDouble("AppMag"))));
    return build("Aperio SVS", file, info, stack, PlainTiff.takeLevels(stack, groups));
  }

  /** A dataset of a slide. The pages that are neither it nor its levels are its photographs. */
  static DatasetBuilder build(
      String format, TiffFile file, ImageInfo info, PageStack stack, List<PageStack> levels) {
    DatasetBuilder builder =
        file.newDataset(format).add(new TiffSource(info, onGlass(stack), levels));
    Set<Page> used = Collections.newSetFromMap(new IdentityHashMap<>());
    used.addAll(stack.pages());
    levels.forEach(level -> used.addAll(level.pages()));
    SlidePhotographs.addOrNote(
        file.pages().stream().filter(page -> !used.contains(page)).toList(), file, builder);
    return builder;
  }
}
