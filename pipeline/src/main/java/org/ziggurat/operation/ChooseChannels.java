package org.ziggurat.operation;

import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.settings.Indices;
import org.ziggurat.settings.Options;

/** Keeps some of an image's channels, in any order. */
public record ChooseChannels(Indices chosen) implements SeriesOperation {
  @Override
  public Series apply(Series series) {
    ImageInfo info = series.image().info();
    chosen.requireBelow(info.shape().c(), Options.CHANNELS, info.name());
    return new Series(new ChannelSubset(series.image(), chosen.values()), series.labels());
  }
}
