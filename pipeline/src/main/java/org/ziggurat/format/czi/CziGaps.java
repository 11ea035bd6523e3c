package org.ziggurat.format.czi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.ziggurat.error.ZigguratException;

/** Tells of what an acquisition skipped or did not reach. */
final class CziGaps {
  private CziGaps() {}

  /**
   * Notes on what is absent.
   *
   * @throws ZigguratException if an image has holes, unless they may be filled
   */
  static List<String> check(Object file, CziXml xml, List<CziImage> images, boolean fillGaps) {
    List<String> notes = new ArrayList<>();
    double incomplete = images.stream().mapToDouble(image -> image.incompletePlanes).sum();
    if (incomplete > 0) {
      String planes = (long) incomplete + (incomplete == 1 ? " plane" : " planes");
      if (!fillGaps) {
        throw new ZigguratException(
            "%s lacks all or some tiles of %s; if the acquisition skipped them or was stopped, pass"
                    .formatted(file, planes)
                + " --fill-gaps to read them as background.");
      }
      notes.add("Missing wholly or in part, and read as background: " + planes + ".");
    }
    long scenes = images.stream().mapToInt(image -> image.layer.scene().index()).distinct().count();
    noteShortfall(notes, xml, "SizeS", scenes, "scenes");
    noteShortfall(notes, xml, "SizeT", least(images, image -> image.shape.t()), "time points");
    noteShortfall(notes, xml, "SizeZ", least(images, image -> image.shape.z()), "planes along z");
    noteShortfall(notes, xml, "SizeC", fewestChannels(images), "channels");
    return notes;
  }

  private static long least(List<CziImage> images, ToLongFunction<CziImage> size) {
    return images.stream().mapToLong(size).min().orElseThrow();
  }

  /** The channels of a scene may have been shared out among several images. */
  private static long fewestChannels(List<CziImage> images) {
    Map<Integer, Set<Integer>> channels = new HashMap<>();
    for (CziImage image : images) {

      channels
          .computeIfAbsent(image.layer.scene().index(), _ -> new HashSet<>())
          .addAll(image.channels);
    }
    return channels.values().stream().mapToInt(Set::size).min().orElseThrow();
  }

  private static void noteShortfall(
      List<String> notes, CziXml xml, String size, long found, String things) {
    long stated = (long) CziXml.number(xml.image, size);
    if (found < stated) {
      String where = size.equals("SizeS") ? "it holds" : "an image has";
      notes.add(
          "The file states %d %s, but %s only %d; the others are missing."
              .formatted(stated, things, where, found));
    }
  }
}
