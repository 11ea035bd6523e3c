package org.ziggurat.operation;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;

/** Names an image's first channels. An empty name keeps the one that is there. */
public record NameChannels(List<String> names) implements SeriesOperation {
  @Override
  public Series apply(Series series) {
    return new Series(rename(series.image()), series.labels());
  }

  private Source rename(Source source) {
    List<Channel> channels = new ArrayList<>(source.info().channels());
    if (names.size() > channels.size()) {
      throw new SettingsException(
          "--channel-names gives "
              + names.size()
              + " names, but "
              + source.info().name()
              + " has only "
              + channels.size()
              + ".");
    }
    for (int c = 0; c < names.size(); c++) {
      if (!names.get(c).isEmpty()) {
        channels.set(c, channels.get(c).withName(names.get(c)));
      }
    }
    return new SourceWithInfo(source, source.info().withChannels(channels));
  }
}
