package org.ziggurat.planner;

import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/** A source that can only be planned. */
record UnreadStack(ImageInfo info, Layout layout) implements Source {
  /** So many planes of 8 MiB in rows, whose tasks have 512 MiB. */
  static Source of(int planes, boolean isSequential) {
    ImageInfo info = ImageInfo.of("stack", Coords.zyx(planes, 2048, 2048), VoxelType.UINT16);
    return new UnreadStack(
        info, new Layout(Coords.zyx(1, 1, 2048), Coords.ZEROS, info.bytes(), 0, isSequential));
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    throw new AssertionError("Planning reads no pixels");
  }
}
