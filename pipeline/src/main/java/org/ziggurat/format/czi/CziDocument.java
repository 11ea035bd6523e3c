package org.ziggurat.format.czi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Adds the images of one CZI, which may lie within another, to a dataset. */
final class CziDocument {
  final CziXml xml;
  final CziAttachments attachments;
  final List<CziImage> images = new ArrayList<>();

  private final BinaryInput file;
  private final Settings settings;
  private final DatasetBuilder builder;
  private final String text;

  CziDocument(BinaryInput file, CziHeader header, Settings settings, DatasetBuilder builder) {
    this.file = file;
    this.settings = settings;
    this.builder = builder;
    CziParts parts = new CziParts(file, header);
    parts.all().forEach(part -> builder.addFile(part.path()));
    boolean tilesApart = settings.get(Options.MOSAIC).orElse(Mosaic.PLACE) == Mosaic.TILES;
    for (CziLayer layer : CziLayer.of(parts.blocks())) {
      images.addAll(layer.images(tilesApart));
      Limits.checkCount(file.path(), images.size());
    }
    if (images.isEmpty()) {
      throw file.damaged("its directory lists no image");
    }
    text = header.xml(file);
    xml = parseXml();
    attachments = new CziAttachments(file, header, builder);
  }

  /** {@code name} is that of the only image, or starts the names of those that have none. */
  void addImages(String name) {
    CziGaps.check(file.path(), xml, images, settings.has(Options.FILL_GAPS)).forEach(builder::note);
    CziPositions positions = new CziPositions(xml, images, attachments);
    Metadata shared = Metadata.NONE.with(metadata -> metadata.optics(CziOptics.ofImage(xml)));
    Map<List<Object>, CziChannels> channelSets = new HashMap<>();
    List<String> names = CziNames.of(xml, images, name);
    for (int i = 0; i < images.size(); i++) {
      CziImage image = images.get(i);
      CziPixelType pixels = image.layer.pixels();
      CziChannels channels =
          channelSets.computeIfAbsent(
              List.of(image.channels, pixels), _ -> CziChannels.of(xml, image.channels, pixels));
      boolean isPhotograph = pixels.samples > 1 && image.channels.size() == 1;
      boolean hasVendorXml = i == 0 && settings.has(Options.KEEP_PRIVATE) && !text.isEmpty();
      ImageInfo info =
          positions.addTo(
              new ImageInfo(
                  names.get(i),
                  image.shape.with(Axis.C, channels.channels().size()),
                  pixels.type,
                  Calibration.NONE,
                  channels.channels(),
                  isPhotograph ? ImageInfo.Kind.RGB : ImageInfo.Kind.INTENSITY,
                  List.of(),
                  hasVendorXml
                      ? shared.with(m -> m.vendor(Map.of("ImageDocument", text)))
                      : shared),
              image);
      long background = channels.background();
      builder.add(
          new PieceSource(
              info, image.pieces(), background, () -> CziPyramid.levels(image, info, background)));
      if (!image.isTile && image.layer.isMosaic()) {
        builder.note(
            "The mosaic's tiles are placed where the file puts them, and where they overlap only"
                + " the last is kept; --mosaic tiles keeps them apart.");
      }
    }
  }

  /** The directory alone says what the pixels and axes are, so the XML can be done without. */
  private CziXml parseXml() {
    try {
      return CziXml.parse(text, file.path());
    } catch (ZigguratException _) {
      builder.note("The file's XML cannot be read, so its calibration and channel names are lost.");
      return CziXml.NONE;
    }
  }
}
