package org.ziggurat.format.ome;

import java.util.List;
import java.util.function.Consumer;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;

/**
 * What an OME-XML document says of an image beyond its size, calibration and channels' names.
 *
 * @param channels the optics of each logical channel
 * @param planes whose c counts logical channels
 * @param annotationIds those that the image refers to, among the document's {@code annotations}
 */
public record OmeFacts(
    Optics optics,
    List<Optics> channels,
    PlaneTable planes,
    List<String> annotationIds,
    OmeAnnotations annotations) {

  /** An image, whose channels may be the samples of the logical ones, with these facts. */
  public ImageInfo addTo(ImageInfo image, Consumer<String> notes) {
    int count = image.channels().size();
    int samples = !channels.isEmpty() && count % channels.size() == 0 ? count / channels.size() : 1;
    ImageInfo info = image;
    if (channels.stream().anyMatch(each -> !each.isEmpty())) {
      info =
          info.withChannels(
              (c, channel) ->
                  c / samples < channels.size()
                      ? channel.withOptics(channels.get(c / samples).or(channel.optics()))
                      : channel);
    }
    if (!optics.isEmpty()) {
      info = info.withMetadata(metadata -> metadata.optics(optics.or(image.metadata().optics())));
    }
    if (!planes.isEmpty()) {
      PlaneTable own = PlaneReading.forSamples(planes, samples).within(image.shape());
      info = info.withMetadata(metadata -> metadata.planes(own));
    }
    return annotations.addTo(info, annotationIds, notes);
  }
}
