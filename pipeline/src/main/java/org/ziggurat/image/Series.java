package org.ziggurat.image;

import java.util.List;

/**
 * One image of a dataset, with its masks.
 *
 * @param labels each is of {@link ImageInfo.Kind#LABELS}, and has a name and a grid of its own
 */
public record Series(Source image, List<Source> labels) {
  public Series {
    labels = List.copyOf(labels);
  }

  public static Series of(Source image) {
    return new Series(image, List.of());
  }
}
