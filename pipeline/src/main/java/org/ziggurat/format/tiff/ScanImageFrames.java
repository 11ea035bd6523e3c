package org.ziggurat.format.tiff;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Coords;

/**
 * The order of a ScanImage acquisition's saved frames. Each slice has its frames in a row, and each
 * volume has its slices and then the frames in which the focus flies back. Time counts the frames
 * of one slice, through all volumes.
 *
 * @param perSlice after averaging, as is {@code flyback}
 * @param averaged how many scanned frames make one that is saved
 */
record ScanImageFrames(long slices, long perSlice, long flyback, long averaged) {
  /** Null if the settings give no whole number of frames. */
  static @Nullable ScanImageFrames of(ScanImageHeader header, long saved) {
    long averaged =
        header.count(1, "hScan2D.logAverageFactor", "acqNumAveragedFrames", "acq.numAvgFramesSave");
    // Before 2019 there was no switch for stacks, and one slice meant none.
    boolean isStack = !header.has("hStackManager.enable") || header.isOn("hStackManager.enable");
    List<String> mode = header.texts("hStackManager.stackMode");
    boolean isFast =
        mode.isEmpty() ? header.isOn("hFastZ.enable", "fastZEnable") : mode.contains("fast");
    long slices =
        header.count(
            1,
            "hStackManager.actualNumSlices",
            "hStackManager.numSlices",
            "stackNumSlices",
            "acq.numberOfZSlices");
    long perSlice =
        header.count(
            isFast ? 1 : 0, "hStackManager.framesPerSlice", "acqNumFrames", "acq.numberOfFrames");
    long flyback = 0;
    if (header.isOn("acq.averaging") && !header.has("acq.numAvgFramesSave")) {
      averaged = Math.max(1, perSlice);
    }
    if (!isStack || (slices == 1 && !isFast)) {
      return new ScanImageFrames(1, 1, 0, averaged);
    }
    if (isFast) {
      flyback = flyback(header);
      // The older of these two settings counts the flyback frames too.
      long perVolume =
          header.count(
              header.count(flyback, "hFastZ.numFramesPerVolume") - flyback,
              "hStackManager.numFramesPerVolume");
      if (header.has("fastZEnable")) {
        perSlice = 1;
        flyback = saved == slices * header.count(0, "fastZNumVolumes") ? 0 : flyback;
      } else if (perVolume > 0) {
        perSlice = perVolume % slices == 0 ? perVolume / slices : 0;
      }
    }
    return perSlice > 0 && perSlice % averaged == 0 && flyback % averaged == 0
        ? new ScanImageFrames(slices, perSlice / averaged, flyback / averaged, averaged)
        : null;
  }

  private static long flyback(ScanImageHeader header) {
    double difference =
        header.number("hStackManager.numFramesPerVolumeWithFlyback")
            - header.number("hStackManager.numFramesPerVolume");
    if (difference >= 0) {
      return (long) Math.min(difference, Integer.MAX_VALUE);
    }
    return header.number("hFastZ.discardFlybackFrames", "fastZDiscardFlybackFrames") == 0
        ? 0
        : header.count(0, "hFastZ.numDiscardFlybackFrames", "fastZNumDiscardFrames");
  }

  long perVolume() {
    return slices * perSlice + flyback;
  }

  /** The plane of a saved frame's channel, both counted from 0; null for a flyback frame. */
  @Nullable Coords plane(long frame, long channel) {
    long inVolume = frame % perVolume();
    return inVolume >= slices * perSlice
        ? null
        : new Coords(
            frame / perVolume() * perSlice + inVolume % perSlice,
            channel,
            inVolume / perSlice,
            0,
            0);
  }
}
