package org.ziggurat.format.vsi;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.format.tiff.ChosenPages;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** Adds a VSI's stacks to a dataset, from their ETS files or from its own pages. */
final class VsiImages {
  private static final int MOST_LEVELS = 31;

  /** A tile may reach past a small image, but not by more than this. */
  private static final long LARGEST_OVERHANG = 8192;

  private final StoragePath file;
  private final DatasetBuilder builder;
  private final Map<String, Integer> timesNamed = new HashMap<>();

  VsiImages(StoragePath file, DatasetBuilder builder) {
    this.file = file;
    this.builder = builder;
  }

  /** Adds a stack, with the vendor's metadata that the user has asked for. */
  void add(VsiStack stack, Map<String, String> vendor) {
    if (stack.planes().stream().limit(1).anyMatch(plane -> VsiStack.pageOf(plane).isPresent())) {
      addPages(stack, vendor);
      return;
    }
    // A server's folders cannot always be listed.
    StoragePath folder =
        file.resolveSibling("_" + FileNames.stem(file.name()) + "_").resolve("stack" + stack.id());
    StoragePath ets =
        Stream.of("frame_t.ets", "frame_t_0.ets")
            .map(folder::resolve)
            .filter(path -> path.isRegularFile())
            .findFirst()
            .orElse(null);
    if (ets == null) {
      builder.missing("the ETS file with its pixels in " + folder);
      return;
    }
    if (folder.resolve("frame_t_1.ets").isRegularFile()) {
      throw stack.variant("with several ETS files for one stack");
    }
    builder.addFile(ets);
    try (BinaryInput input = new BinaryInput(ets, ByteOrder.LITTLE_ENDIAN)) {
      addTiles(stack, new EtsFile(input, stack), vendor);
    }
  }

  private String name(VsiStack stack) {
    String name = stack.name().isEmpty() ? FileNames.stem(file.name()) : stack.name();
    int count = timesNamed.merge(name, 1, Integer::sum);
    return count == 1 ? name : name + " #" + count;
  }

  private void addPages(VsiStack stack, Map<String, String> vendor) {
    VsiAxes axes = VsiAxes.of(stack, stack.sizes(), file);
    Map<Coords, Integer> pages = new HashMap<>();
    for (VsiRecord plane : stack.planes()) {
      Coords at =
          axes.plane(plane.index())
              .orElseThrow(
                  () -> ZigguratException.damaged(file, "a page lies in none of its planes"));
      VsiStack.pageOf(plane).ifPresent(page -> pages.put(at, page));
    }
    builder.missingPlanes(axes.grid().volume() - pages.size());
    builder.add(
        ChosenPages.image(
            file,
            name(stack),
            axes.grid(),
            pages,
            plain -> {
              if (!stack.planeShape().equals(Coords.zyx(1, plain.shape().y(), plain.shape().x()))) {
                throw stack.variant("whose pages do not have the size that it states");
              }
              return VsiMetadata.describe(plain, stack, axes).withMetadata(m -> m.vendor(vendor));
            }));
  }

  private void addTiles(VsiStack stack, EtsFile ets, Map<String, String> vendor) {
    Coords plane = stack.planeShape();
    List<Long> sizes = stack.sizes();
    if (ets.sizes.size() >= 2) {
      Coords own = Coords.zyx(1, ets.sizes.get(1), ets.sizes.get(0));
      if (plane.volume() != 0 && !plane.equals(own)) {
        throw ZigguratException.damaged(
            ets.path, "its image is not of the size that " + file.name() + " states");
      }
      plane = own;
      sizes = sizes.isEmpty() ? ets.sizes.subList(2, ets.sizes.size()) : sizes;
    }
    VsiAxes axes = VsiAxes.of(stack, sizes, file);
    Coords shape = axes.grid().times(plane.with(Axis.C, ets.tile.c()));
    Limits.checkShape(file, shape);
    if (Math.max(ets.tile.y() - shape.y(), ets.tile.x() - shape.x()) > LARGEST_OVERHANG) {
      throw ZigguratException.damaged(ets.path, "its tiles are far larger than its image");
    }
    Coords origin = stack.tileOrigin();
    EtsLevel full = new EtsLevel(ets, axes, shape, origin, 0);
    long planes = full.planes();
    builder.missingPlanes(axes.grid().volume() - planes);
    // A missing plane reads as zeros, and a source has one background.
    List<Long> background = planes < axes.grid().volume() ? List.of(0L) : ets.background;
    ImageInfo plain = ImageInfo.of(name(stack), shape, ets.type);
    if (shape.c() == 3 && ets.tile.c() == 3) {
      plain = plain.withChannels(Channel.RGB).withKind(ImageInfo.Kind.RGB);
    }
    ImageInfo info = VsiMetadata.describe(plain, stack, axes).withMetadata(m -> m.vendor(vendor));
    if (full.absentTiles() > 0) {
      builder.note(
          "Tiles that the scanner skipped in "
              + info.name()
              + " read as its background: "
              + full.absentTiles()
              + ".");
    }
    Supplier<List<Source>> levels =
        () -> {
          List<Source> found = new ArrayList<>();
          for (int number = 1; number <= MOST_LEVELS; number++) {
            EtsLevel level = new EtsLevel(ets, axes, shape, origin, number);
            if (level.isEmpty() || level.planes() < planes) {
              break;
            }
            found.add(
                new PieceSource(
                    Spacings.downsampled(info, level.shape()), level, background, List::of));
          }
          return List.copyOf(found);
        };
    builder.add(new PieceSource(info, full, background, levels));
  }
}
