package org.ziggurat.format.tiff;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.ome.OmeImage;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.storage.StoragePath;

/** Puts the pages of an OME-TIFF set where an image's {@code TiffData} elements say. */
final class OmePlanes {
  private final OmeFiles files;
  private final StoragePath document;

  /**
   * Bounds the work that a document can cause, since {@code TiffData} elements may overlap and
   * images may share pages.
   */
  private long planesLeft = 8L * Page.MOST;

  OmePlanes(OmeFiles files, StoragePath document) {
    this.files = files;
    this.document = document;
  }

  PageStack arrange(OmeImage image, List<OmeImage.TiffData> tiffData) {
    List<Page> firstPages = files.pages(tiffData.getFirst());
    Coords grid =
        grid(image, tiffData, page(firstPages, tiffData.getFirst().ifd()), firstPages.size());
    int size = (int) grid.volume();
    countPlanes(size);
    @Nullable Page[] planes = new Page[size];
    Coords base = base(tiffData, grid);
    int filled = 0;
    for (OmeImage.TiffData entry : tiffData) {
      List<Page> pages = files.pages(entry);
      long start = indexOf(entry.first().minus(base), grid, image.order());
      long count = entry.count();
      if (count < 0) {
        // A single TiffData without a count covers the whole image, so too few pages mean a
        // truncated file.
        count = tiffData.size() == 1 ? size - start : pages.size() - entry.ifd();
      }
      count = Math.min(count, size - start);
      countPlanes(count);
      for (long i = 0; i < count; i++) {
        int slot = (int) grid.indexOf(PageStack.position(grid, image.order(), start + i));
        filled += planes[slot] == null ? 1 : 0;
        planes[slot] = page(pages, entry.ifd() + i);
      }
    }
    if ((long) filled * PageStack.SPARSEST < size) {
      throw damaged("locates only " + filled + " of an image's " + size + " planes");
    }
    return new PageStack(grid, planes);
  }

  /**
   * The number of pages along t, c and z. An unstated size is 1, except that the fastest such axis
   * takes all remaining pages.
   */
  private Coords grid(
      OmeImage image, List<OmeImage.TiffData> tiffData, Page first, int pagesInFile) {
    Coords size = image.size().max(Coords.ONES);
    int samples = first.encoding().samples;
    long channels = size.c() % samples == 0 ? size.c() / samples : size.c();
    Coords grid = PageStack.grid(size.t(), channels, size.z(), document);
    long stated = tiffData.size() > 1 ? tiffData.size() : tiffData.getFirst().count();
    long pages = stated < 0 ? pagesInFile : Math.min(stated, Page.MOST);
    for (Axis axis : image.order().reversed()) {
      if (image.size().get(axis) == 0 && pages > 0 && pages % grid.volume() == 0) {
        long reached = 0;
        for (OmeImage.TiffData entry : tiffData) {
          reached = Math.max(reached, entry.first().get(axis));
        }
        long length = tiffData.size() == 1 ? pages / grid.volume() : Math.min(reached + 1, pages);
        Coords grown = grid.with(axis, length);
        grid = PageStack.grid(grown.t(), grown.c(), grown.z(), document);
      }
    }
    return grid;
  }

  /** The first index. Some writers count from 1, which shows in a plane just past the end. */
  private static Coords base(List<OmeImage.TiffData> tiffData, Coords grid) {
    long[] base = new long[3];
    for (int i = 0; i < base.length; i++) {
      Axis axis = Axis.ALL.get(i);
      long least = Long.MAX_VALUE;
      long most = 0;
      for (OmeImage.TiffData entry : tiffData) {
        least = Math.min(least, entry.first().get(axis));
        most = Math.max(most, entry.first().get(axis));
      }
      base[i] = least == 1 && most == grid.get(axis) ? 1 : 0;
    }
    return new Coords(base[0], base[1], base[2], 0, 0);
  }

  private long indexOf(Coords plane, Coords grid, List<Axis> order) {
    long index = 0;
    for (Axis axis : order) {
      if (plane.get(axis) >= grid.get(axis)) {
        throw damaged(
            "puts a plane at " + axis.letter() + " " + plane.get(axis) + ", past the end");
      }
      index = index * grid.get(axis) + plane.get(axis);
    }
    return index;
  }

  private static Page page(List<Page> pages, long ifd) {
    if (ifd >= pages.size()) {
      throw ZigguratException.damaged(
          pages.getFirst().file(),
          "it has only " + Page.count(pages.size()) + " of those that its OME-XML lists");
    }
    return pages.get((int) ifd);
  }

  private void countPlanes(long planes) {
    planesLeft -= Math.max(planes, 0);
    if (planesLeft < 0) {
      throw Page.tooMany(document);
    }
  }

  private ZigguratException damaged(String what) {
    return ZigguratException.damaged(document, "its OME-XML " + what);
  }
}
