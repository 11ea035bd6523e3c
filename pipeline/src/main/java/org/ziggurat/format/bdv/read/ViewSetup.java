package org.ziggurat.format.bdv.read;

import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.ziggurat.image.Calibration;

/**
 * One view of the sample, followed through time.
 *
 * @param kind what it shares with the other channels of its image: its other attributes
 * @param channel the id of its channel; empty if it has none
 * @param missing the time points at which it was not recorded
 */
record ViewSetup(
    int id,
    String name,
    Map<String, String> kind,
    String channel,
    String channelName,
    OptionalInt rgb,
    Calibration calibration,
    Set<Integer> missing) {

  /** A setup that no XML describes is taken for a channel. */
  static ViewSetup undescribed(int id) {
    return new ViewSetup(
        id,
        "",
        Map.of(),
        Integer.toString(id),
        "",
        OptionalInt.empty(),
        Calibration.NONE,
        Set.of());
  }
}
