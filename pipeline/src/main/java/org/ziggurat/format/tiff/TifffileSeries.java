package org.ziggurat.format.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** tifffile's convention: each series starts with a page whose JSON gives an array's shape. */
final class TifffileSeries {
  /** The axes that are given to unnamed dimensions, starting with the fastest. */
  private static final List<Axis> SPARE = List.of(Axis.Z, Axis.C, Axis.T);

  private static final int LONGEST_JSON = 4 << 20;

  private TifffileSeries() {}

  /** Null unless the descriptions account for every page. */
  static @Nullable DatasetBuilder read(TiffFile file) {
    List<Page> pages = file.pages();
    DatasetBuilder builder = file.newDataset("TIFF");
    List<PageStack> stacks = new ArrayList<>();
    List<JsonValue> descriptions = new ArrayList<>();
    List<List<Axis>> meanings = new ArrayList<>();
    for (int next = 0; next < pages.size(); ) {
      Page first = pages.get(next);
      JsonValue json = description(file, first);
      List<Long> sizes = json == null || first.reduced() ? null : leadingSizes(json, first);
      if (json == null || sizes == null) {
        return null;
      }
      long count = sizes.stream().reduce(1L, Math::multiplyExact);
      boolean truncated =
          first.isContiguous()
              && (Objects.equals(json.get("truncated").raw(), true)
                  || (count > 1 && isUnfinished(file)));
      if (!truncated && count > pages.size() - next) {
        if (next == 0 && pages.size() > 1) {
          throw file.input().damaged("it has " + pages.size() + " of its " + count + " pages");
        }
        return null;
      }
      List<Page> own =
          truncated ? first.repeated(count, file.input()) : pages.subList(next, next + (int) count);
      if (PlainTiff.group(own).size() > 1) {
        return null;
      }
      TifffileAxes unusual = TifffileAxes.ifUnusual(json, sizes.size(), own);
      stacks.add(unusual == null ? arrange(own, sizes, json, builder) : unusual.stack());
      meanings.add(unusual == null ? Axis.ALL : unusual.meanings());
      descriptions.add(json);
      next += truncated ? 1 : own.size();
    }
    // Writing a stack or a pyramid page by page gives each page a shape of its own.
    if (stacks.size() > 1
        && stacks.stream().allMatch(stack -> stack.size() == 1)
        && meanings.stream().allMatch(Axis.ALL::equals)) {
      return PlainTiff.readPages(file);
    }
    for (int i = 0; i < stacks.size(); i++) {
      String name = descriptions.get(i).get("name").asText(i == 0 ? file.name() : "");
      builder.add(
          image(
              name.isEmpty() ? file.name() + " #" + (i + 1) : name,
              stacks.get(i),
              meanings.get(i),
              descriptions.get(i),
              file));
    }
    return builder;
  }

  private static Source image(
      String name, PageStack stack, List<Axis> meanings, JsonValue json, TiffFile file) {
    ImageInfo stored = DisplayTags.describe(name, stack, file);
    Ifd ifd = file.ifd(stack.first().ifd());
    if (meanings.equals(Axis.ALL)) {
      return new TiffSource(TifffileKeys.apply(stored, json, ifd), stack);
    }
    Coords shape = ReorderedSource.toImage(stored.shape(), meanings);
    Limits.checkChannels(file.path(), shape.c());
    ImageInfo info = stored.withShape(shape);
    if (meanings.get(Axis.C.ordinal()) != Axis.C) {

      info =
          info.withKind(ImageInfo.Kind.INTENSITY)
              .withChannels(Channel.unnamed((int) info.shape().c()));
    }
    return new ReorderedSource(
        TifffileKeys.apply(info, json, ifd), new TiffSource(stored, stack), meanings);
  }

  /** tifffile writes one IFD, then every plane, and the other IFDs only as it closes the file. */
  private static boolean isUnfinished(TiffFile file) {
    Page first = file.pages().getFirst();
    return file.pages().size() == 1
        && first.ifd() < first.start()
        && file.input().size() > first.start() + first.storedBytes();
  }

  private static @Nullable JsonValue description(TiffFile file, Page page) {
    Ifd ifd = file.ifd(page.ifd());
    TagValues field = ifd.field(Tag.DESCRIPTION);
    if (field == null || field.count() > LONGEST_JSON) {
      return null;
    }
    try {
      return Json.read(ifd.text(field).getBytes(UTF_8), file.path());
    } catch (ZigguratException _) {
      return null;
    }
  }

  /**
   * The leading sizes of the shape, without the trailing ones that make up a page. Null if the
   * shape does not fit the page.
   */
  private static @Nullable List<Long> leadingSizes(JsonValue json, Page page) {
    if (!(json.get("shape").raw() instanceof List<?> shape)) {
      return null;
    }
    List<Long> sizes = new ArrayList<>();
    for (Object size : shape) {
      if (!(size instanceof Integer whole) || whole < 1) {
        return null;
      }
      sizes.add((long) whole);
    }
    PageEncoding encoding = page.encoding();
    double pageSamples = (double) encoding.width * encoding.height * encoding.samples;
    double taken = 1;
    for (int axes = 0; (axes < 2 || taken < pageSamples) && !sizes.isEmpty(); axes++) {
      taken *= (double) sizes.removeLast();
    }
    double count = sizes.stream().mapToDouble(size -> (double) size).reduce(1, (a, b) -> a * b);
    return taken == pageSamples && count < 0x1p62 ? sizes : null;
  }

  private static PageStack arrange(
      List<Page> pages, List<Long> sizes, JsonValue json, DatasetBuilder builder) {
    String letters = json.get("axes").asText("").toUpperCase(Locale.ROOT);
    List<Axis> free = new ArrayList<>(SPARE);
    if (pages.getFirst().encoding().samples > 1) {
      Collections.swap(free, 1, 2);
    }
    @Nullable Axis[] axes = new Axis[sizes.size()];
    for (int i = 0; i < Math.min(axes.length, letters.length()); i++) {
      int known = "TCZ".indexOf(letters.charAt(i) == 'S' ? 'C' : letters.charAt(i));
      if (known >= 0 && free.remove(Axis.ALL.get(known))) {
        axes[i] = Axis.ALL.get(known);
      }
    }
    Coords grid = Coords.ONES;
    List<Axis> order = new ArrayList<>();
    boolean guessed = false;
    for (int i = axes.length - 1; i >= 0; i--) {
      Axis axis = axes[i];
      if (axis == null && !free.isEmpty()) {
        axis = free.removeFirst();
        guessed |= axis != Axis.Z && sizes.get(i) > 1;
      }
      if (axis != null) {
        grid = grid.with(axis, sizes.get(i));
        order.addFirst(axis);
      } else if (sizes.get(i) > 1) {
        builder.note("The array has more than five axes, so all its pages are read as z.");
        return PageStack.along(Axis.Z, pages);
      }
    }
    if (guessed) {
      builder.note("The file does not name its axes; use --axes if they were guessed wrongly.");
    }
    return PageStack.ordered(grid, order, pages);
  }
}
