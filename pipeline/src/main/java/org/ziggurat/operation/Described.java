package org.ziggurat.operation;

import java.util.List;
import org.ziggurat.image.Box;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelFiles;

/** The same voxels under other names or another calibration. */
record Described(Source source, ImageInfo info) implements Source {
  @Override
  public Layout layout() {
    return source.layout();
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return source.newReader(meter);
  }

  @Override
  public List<VoxelFiles> files(Box region) {
    return source.files(region);
  }

  @Override
  public List<Source> reductions() {
    return source.reductions();
  }
}
