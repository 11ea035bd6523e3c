package org.ziggurat.operation;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.image.Box;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/** The same voxels under other names or another calibration. */
record SourceWithInfo(Source input, ImageInfo info) implements ComputedSource {
  @Override
  public Layout layout() {
    return input.layout();
  }

  @Override
  public Optional<CodedTiles> codedTiles() {
    return input.codedTiles();
  }

  @Override
  public Map<Integer, ChannelDisplay.Window> automaticRanges() {
    return input.automaticRanges();
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return input.newReader(meter);
  }

  @Override
  public ComputedSource withInput(Source same) {
    return new SourceWithInfo(same, info);
  }

  @Override
  public Box inputRegion(Box region) {
    return region;
  }

  @Override
  public List<Source> reductions() {
    return input.reductions();
  }
}
