package org.ziggurat.format.tiff;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;

/** Images of chosen pages, for a format whose own metadata says which page is which plane. */
public final class ChosenPages {
  private ChosenPages() {}

  /**
   * An image of a file's pages.
   *
   * @param grid how many pages there are along t, c and z
   * @param numbers the page, from 0, at each position of the grid that has one; not empty
   * @param describe completes the description of the pages' pixels
   */
  public static Source image(
      StoragePath path,
      String name,
      Coords grid,
      Map<Coords, Integer> numbers,
      UnaryOperator<ImageInfo> describe) {
    try (TiffFile file = TiffFile.open(path)) {
      @Nullable Page[] pages =
          new Page[(int) PageStack.grid(grid.t(), grid.c(), grid.z(), path).volume()];
      numbers.forEach(
          (plane, number) -> {
            if (number < 0 || number >= file.pages().size()) {
              throw file.input().damaged("it lacks page " + number);
            }
            pages[(int) grid.indexOf(plane)] = file.pages().get(number);
          });
      PageStack stack = new PageStack(grid, pages);
      return new TiffSource(describe.apply(DisplayTags.coloured(name, stack)), stack);
    }
  }
}
