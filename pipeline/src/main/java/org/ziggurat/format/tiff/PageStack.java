package org.ziggurat.format.tiff;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;

/**
 * Pages of one size and type, arranged in t, c and z. A page's samples are consecutive channels, so
 * {@code c} here counts pages and not channels.
 */
final class PageStack {
  /** An image that has fewer than one plane in this many is taken to have damaged metadata. */
  static final int SPARSEST = 1000;

  /** What a dialect makes of the stored samples. */
  enum Reading {
    AS_STORED,
    /** Unsigned 16-bit samples are signed values plus 32768, as ImageJ stores them. */
    OFFSET_SIGNED,
    /** A tile that was never written is glass, which is white in bright field. */
    WHITE_WHERE_EMPTY
  }

  private final Coords grid;
  private final @Nullable Page[] pages;
  private final Page first;
  private final Reading reading;
  private final Coords pageShape;

  /**
   * Keeps the array, which is in the order t, c, z, with z fastest.
   *
   * @param grid is 1 in y and x
   * @param pages null for a plane that was never acquired, but not all null
   */
  PageStack(Coords grid, @Nullable Page[] pages) {
    this.grid = grid;
    this.pages = pages;
    Page found = null;
    for (Page page : pages) {
      if (page != null) {
        found = found == null ? page : found;
        requireReadable(page, found);
      }
    }
    first = requireNonNull(found);
    PageEncoding encoding = first.encoding();
    Limits.checkChannels(first.file(), grid.c() * encoding.samples);
    reading = Reading.AS_STORED;
    pageShape = new Coords(1, encoding.samples, 1, encoding.height, encoding.width);
  }

  private PageStack(PageStack from, Reading reading, Coords pageShape) {
    grid = from.grid;
    pages = from.pages;
    first = from.first;
    this.reading = reading;
    this.pageShape = pageShape;
  }

  PageStack with(Reading other) {
    return new PageStack(this, other, pageShape);
  }

  /** The same pages without the padding at their right and bottom. */
  PageStack croppedTo(long height, long width) {
    return new PageStack(this, reading, pageShape.with(Axis.Y, height).with(Axis.X, width));
  }

  /**
   * Pages that each have a t, c and z. The grid runs from the least of each to the greatest.
   *
   * @param place of the page with an index; null leaves it out, but not for all pages
   */
  static PageStack placed(List<Page> pages, IntFunction<@Nullable Coords> place) {
    Coords min = Coords.of(_ -> Long.MAX_VALUE);
    Coords max = Coords.of(_ -> Long.MIN_VALUE);
    for (int i = 0; i < pages.size(); i++) {
      Coords plane = place.apply(i);
      if (plane != null) {
        min = min.min(plane);
        max = max.max(plane);
      }
    }
    StoragePath file = pages.getFirst().file();
    Coords size = max.minus(min).plus(Coords.ONES);
    Coords grid = grid(size.t(), size.c(), size.z(), file);
    if (grid.volume() > (long) pages.size() * SPARSEST) {
      throw ZigguratException.damaged(file, "its index of planes is corrupt");
    }
    @Nullable Page[] sorted = new Page[(int) grid.volume()];
    for (int i = 0; i < pages.size(); i++) {
      Coords plane = place.apply(i);
      if (plane != null) {
        sorted[(int) grid.indexOf(plane.minus(min))] = pages.get(i);
      }
    }
    return new PageStack(grid, sorted);
  }

  /** Pages that run along one axis. */
  static PageStack along(Axis axis, List<Page> pages) {
    return new PageStack(Coords.ONES.with(axis, pages.size()), pages.toArray(new Page[0]));
  }

  /** Pages that run through the grid's axes in an order, which is given slowest first. */
  static PageStack ordered(Coords grid, List<Axis> order, List<Page> pages) {
    @Nullable Page[] sorted = new Page[pages.size()];
    for (int i = 0; i < sorted.length; i++) {
      sorted[(int) grid.indexOf(position(grid, order, i))] = pages.get(i);
    }
    return new PageStack(grid, sorted);
  }

  /** Where the page with this index falls, when pages run in an order given slowest first. */
  static Coords position(Coords grid, List<Axis> order, long index) {
    long[] position = new long[3];
    long rest = index;
    for (int i = order.size() - 1; i >= 0; i--) {
      Axis axis = order.get(i);
      position[axis.ordinal()] = rest % grid.get(axis);
      rest /= grid.get(axis);
    }
    return new Coords(position[0], position[1], position[2], 0, 0);
  }

  /** Checks the numbers of planes that a file states. */
  static Coords grid(long t, long c, long z, StoragePath file) {
    if (Math.min(t, Math.min(c, z)) < 1) {
      throw ZigguratException.damaged(file, "it claims " + t + " x " + c + " x " + z + " planes");
    }
    if ((double) t * c * z > Page.MOST) {
      throw Page.tooMany(file);
    }
    return new Coords(t, c, z, 1, 1);
  }

  private static void requireReadable(Page page, Page first) {
    PageEncoding encoding = page.encoding();
    if (encoding.isRareJpeg) {
      throw new UnreadVariantException(page.file(), "a TIFF with " + encoding.unsupportedFeature);
    }
    if (encoding.unsupportedFeature != null) {
      throw new ZigguratException(
          "%s uses %s, which Ziggurat cannot read itself; try --bio-formats, or export it anew."
              .formatted(page.file(), encoding.unsupportedFeature));
    }
    if (!encoding.matches(first.encoding())) {
      throw ZigguratException.damaged(
          page.file(), "a plane is " + encoding + " where its image is " + first.encoding());
    }
  }

  Coords grid() {
    return grid;
  }

  Reading reading() {
    return reading;
  }

  VoxelType type() {
    return reading == Reading.OFFSET_SIGNED ? VoxelType.INT16 : first.encoding().type();
  }

  /** The first page that exists. */
  Page first() {
    return first;
  }

  int size() {
    return pages.length;
  }

  /** The pages, without the planes that have none. */
  List<Page> pages() {
    return Arrays.stream(pages).filter(Objects::nonNull).toList();
  }

  /** How many strips or tiles were never written. */
  long emptyBlocks() {
    long empty = 0;
    for (Page page : pages) {
      empty += page == null || page.blocks() == null ? 0 : page.blocks().empty();
    }
    return empty;
  }

  int missingPlanes() {
    return size() - pages().size();
  }

  @Nullable Page page(long index) {
    return pages[(int) index];
  }

  /** The shape of the image, in voxels. */
  Coords shape() {
    return grid.times(pageShape);
  }
}
