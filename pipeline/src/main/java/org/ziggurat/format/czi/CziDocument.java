package org.ziggurat.format.czi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.mosaic.AnnotatedSource;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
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
  private final Map<List<Object>, CziChannels> channelSets = new HashMap<>();

  CziDocument(BinaryInput file, CziHeader header, Settings settings, DatasetBuilder builder) {
    this.file = file;
    this.settings = settings;
    this.builder = builder;
    CziParts parts = new CziParts(file, header);
    parts.all().forEach(part -> builder.addFile(part.path()));

    for (CziLayer layer : CziLayer.of(parts.blocks())) {
      images.add(new CziImage(layer, layer.blocks(), false));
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
    List<Source> placed = sourcesOf(images, positions, name);
    Supplier<IdentityHashMap<CziLayer, List<Tiling.Tile>>> tiles =
        new Lazy<>(() -> tiles(positions, name));
    for (int i = 0; i < images.size(); i++) {
      CziImage image = images.get(i);
      builder.add(
          image.layer.isMosaic()
              ? AnnotatedSource.mosaic(
                  placed.get(i),
                  channelsOf(image).background(),
                  () -> Objects.requireNonNull(tiles.get().get(image.layer)))
              : placed.get(i));
    }
  }

  /** The tiles of all layers. A slide has thousands, so they are described only when wanted. */
  private IdentityHashMap<CziLayer, List<Tiling.Tile>> tiles(CziPositions positions, String name) {
    List<CziImage> apart = new ArrayList<>();
    IdentityHashMap<CziLayer, Coords> starts = new IdentityHashMap<>();
    for (CziImage image : images) {
      apart.addAll(image.layer.isMosaic() ? image.layer.tiles() : List.of(image));
      starts.put(image.layer, image.start);
      Limits.checkCount(file.path(), apart.size());
    }
    List<Source> sources = sourcesOf(apart, positions.of(apart), name);
    IdentityHashMap<CziLayer, List<Tiling.Tile>> tiles = new IdentityHashMap<>();
    for (int i = 0; i < apart.size(); i++) {
      CziImage tile = apart.get(i);
      Coords position = tile.start.minus(Objects.requireNonNull(starts.get(tile.layer)));
      tiles
          .computeIfAbsent(tile.layer, _ -> new ArrayList<>())
          .add(new Tiling.Tile(sources.get(i).info().name(), Series.of(sources.get(i)), position));
    }
    return tiles;
  }

  private List<Source> sourcesOf(List<CziImage> all, CziPositions positions, String name) {
    Metadata shared = Metadata.NONE.with(metadata -> metadata.optics(CziOptics.ofImage(xml)));
    List<String> names = CziNames.of(xml, all, name);
    List<Source> sources = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      CziImage image = all.get(i);
      CziPixelType pixels = image.layer.pixels();
      CziChannels channels = channelsOf(image);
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
      sources.add(
          new PieceSource(
              info, image.pieces(), background, () -> CziPyramid.levels(image, info, background)));
    }
    return sources;
  }

  private CziChannels channelsOf(CziImage image) {
    CziPixelType pixels = image.layer.pixels();
    return channelSets.computeIfAbsent(
        List.of(image.channels, pixels), _ -> CziChannels.of(xml, image.channels, pixels));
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
