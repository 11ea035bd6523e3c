package org.ziggurat.format.ome;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;

/**
 * An {@code Image} with its {@code Pixels}. Text that the document leaves out is empty.
 *
 * @param size as stated, with 0 for what is not; c counts samples
 * @param order of the planes, slowest first
 * @param type OME's name for the voxel type
 * @param channels the logical channels, of which an RGB one has several samples
 * @param tiffData where the planes are; none if they are not in TIFF files
 */
public record OmeImage(
    String id,
    String name,
    Coords size,
    List<Axis> order,
    String type,
    Calibration calibration,
    List<StatedChannel> channels,
    List<TiffData> tiffData,
    OmeFacts facts) {

  /** An image with this one's optics, planes, folded axes and annotations of Ziggurat's. */
  public ImageInfo addFactsTo(ImageInfo image, Consumer<String> notes) {
    return facts.addTo(image, notes);
  }

  /**
   * Consecutive pages of one file that are consecutive planes.
   *
   * @param count how many; -1 for as many as the file has
   * @param fileName with {@code uuid}, names the file; both are empty for the document's own
   */
  public record TiffData(Coords first, long ifd, long count, String fileName, String uuid) {}

  /**
   * Parses an order that is written fastest first, such as {@code XYCZT}; null if it is invalid.
   */
  public static @Nullable List<Axis> parseOrder(String letters) {
    String upper = letters.toUpperCase(Locale.ROOT);
    String planes = upper.startsWith("XY") ? upper.substring(2) : upper;
    List<Axis> order = new ArrayList<>();
    for (int i = planes.length() - 1; i >= 0; i--) {
      int index = "TCZ".indexOf(planes.charAt(i));
      if (index < 0 || order.contains(Axis.ALL.get(index))) {
        return null;
      }
      order.add(Axis.ALL.get(index));
    }
    return order.size() == 3 ? order : null;
  }
}
