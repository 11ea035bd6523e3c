package org.ziggurat.format.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.ome.OmeDocument;
import org.ziggurat.format.ome.OmeImage;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** OME-TIFF: pages in one or more files, which an OME-XML document arranges into images. */
final class OmeTiff {
  private static final long LONGEST_COMPANION = 64 << 20;
  private static final int MOST_CHANNELS_IN_ALL = 1 << 20;

  private final OmeDocument ome;
  private final StoragePath document;
  private final DatasetBuilder builder;
  private final OmeFiles files;

  private final @Nullable TiffFile host;

  /** The text of a companion file where the user has asked for private metadata; else empty. */
  private final String privateXml;

  private OmeTiff(
      OmeDocument ome, StoragePath document, @Nullable TiffFile host, String privateXml) {
    this.host = host;
    this.privateXml = privateXml;
    this.ome = ome;
    this.document = document;
    boolean microManager = host != null && MicroManager.hasIndex(host);
    builder =
        new DatasetBuilder(document, microManager ? "Micro-Manager OME-TIFF" : "OME-TIFF")
            .addFile(document);
    files = new OmeFiles(ome, document, host);
  }

  /** The description that holds OME-XML, if any does. Micro-Manager also writes ImageJ's. */
  static @Nullable TagValues description(Ifd ifd) {
    for (int repeat = 0; repeat < 2; repeat++) {
      TagValues field = ifd.field(Tag.DESCRIPTION, repeat);
      if (field != null && OmeXml.isOme(ifd.head(field))) {
        return field;
      }
    }
    return null;
  }

  /** Whether a file's OME-XML involves other files. */
  static boolean isMemberOfSet(TiffFile file) {
    OmeDocument ome = documentIn(file);
    return ome != null
        && (ome.metadataFile().isPresent() || new OmeFiles(ome, file.path(), file).spansFiles());
  }

  /** The voxel size in a file's own OME-XML. */
  static Optional<Calibration> calibration(TiffFile file) {
    OmeDocument ome = documentIn(file);
    return ome == null
        ? Optional.empty()
        : ome.images().stream().findFirst().map(OmeImage::calibration);
  }

  private static @Nullable OmeDocument documentIn(TiffFile file) {
    TagValues description = description(file.first());
    return description == null ? null : OmeXml.parse(file.first().text(description), file.path());
  }

  /** Null if the document describes no image. */
  static @Nullable DatasetBuilder read(TiffFile file, TagValues description) {
    OmeDocument ome = OmeXml.parse(file.first().text(description), file.path());
    if (ome.metadataFile().isEmpty()) {
      return ome.images().isEmpty() ? null : new OmeTiff(ome, file.path(), file, "").read();
    }
    StoragePath metadataFile = OmeFiles.beside(file.path(), ome.metadataFile().get());
    if (!metadataFile.isRegularFile()) {
      throw OmeFiles.missing(file.path(), ome.metadataFile().get());
    }
    DatasetBuilder builder = readMetadataFile(metadataFile, file.keepsPrivate());
    if (builder == null) {
      throw ZigguratException.damaged(metadataFile, "it does not describe the images of its set");
    }
    builder.addFile(file.path());
    return builder;
  }

  private static @Nullable DatasetBuilder readMetadataFile(
      StoragePath metadataFile, boolean keepsPrivate) {
    try {
      if (!TiffFile.isTiff(Probe.of(metadataFile).head())) {
        return readCompanion(metadataFile, keepsPrivate);
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(metadataFile, e);
    }
    try (TiffFile file = TiffFile.open(metadataFile, keepsPrivate)) {
      OmeDocument ome = documentIn(file);
      return ome == null || ome.images().isEmpty()
          ? null
          : new OmeTiff(ome, metadataFile, file, "").read();
    }
  }

  /** Reads a set from its companion XML; null if that is too large or lists no TIFF pages. */
  static @Nullable DatasetBuilder readCompanion(StoragePath path, boolean keepsPrivate) {
    try {
      if (path.size() > LONGEST_COMPANION) {
        return null;
      }
      String xml = MetadataText.decode(path.readAllBytes(), UTF_8);
      OmeDocument ome = OmeXml.parse(xml, path);
      return locatesPlanes(ome)
          ? new OmeTiff(ome, path, null, keepsPrivate ? xml : "").read()
          : null;
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  private static boolean locatesPlanes(OmeDocument ome) {
    return ome.images().stream().anyMatch(image -> !image.tiffData().isEmpty());
  }

  private DatasetBuilder read() {
    OmePlanes planes = new OmePlanes(files, document);
    boolean located = locatesPlanes(ome);
    Set<Page> used = Collections.newSetFromMap(new IdentityHashMap<>());
    List<String> ids = new ArrayList<>();
    long channels = 0;
    for (OmeImage image : ome.images()) {
      if (located && image.tiffData().isEmpty()) {
        builder.note("Images that the OME-XML describes without any pixels are left out.");
        continue;
      }
      // With no TiffData anywhere, the images follow one another in this file.
      OmeImage.TiffData next = new OmeImage.TiffData(Coords.ZEROS, used.size(), -1, "", "");
      PageStack stack = planes.arrange(image, located ? image.tiffData() : List.of(next));
      channels += stack.shape().c();
      if (channels > MOST_CHANNELS_IN_ALL) {
        throw Page.tooMany(document);
      }
      used.addAll(stack.pages());
      boolean keepsPrivate = host == null ? !privateXml.isEmpty() : host.keepsPrivate();
      if (!keepsPrivate && isPhotograph(image, stack)) {
        builder.note(
            "Left out as a slide's photograph: " + image.name() + "; --keep-private keeps it.");
      } else {
        builder.add(new TiffSource(describe(image, stack), stack));
        ids.add(image.id());
      }
    }
    noteUnused(used);
    if (!ome.plates().isEmpty()) {
      ome.plates()
          .getFirst()
          .toPlate(ids)
          .ifPresentOrElse(
              builder::setPlate,
              () ->
                  builder.note(
                      "The images do not all lie in the wells of one plate, so they are series."));
    }
    return builder;
  }

  private void noteUnused(Set<Page> used) {
    long unused = 0;
    for (List<Page> pages : files.used()) {
      builder.addFile(pages.getFirst().file());
      for (Page page : pages) {
        unused += page.reduced() || used.contains(page) ? 0 : 1;
      }
    }
    if (unused > 0) {
      builder.note(
          "Left out because the OME-XML puts them in no image: " + Page.count(unused) + ".");
    }
  }

  /** A converted slide keeps its label and macro as further images, which are 8-bit colour. */
  private boolean isPhotograph(OmeImage image, PageStack stack) {
    Coords shape = stack.shape();
    String name = image.name().toLowerCase(Locale.ROOT).replace(" image", "");
    return !builder.series().isEmpty()
        && ome.plates().isEmpty()
        && shape.t() * shape.z() == 1
        && shape.c() == 3
        && stack.first().encoding().type() == VoxelType.UINT8
        && WholeSlides.PHOTOGRAPHS.contains(name.substring(name.lastIndexOf(' ') + 1));
  }

  private ImageInfo describe(OmeImage image, PageStack stack) {
    PageEncoding encoding = stack.first().encoding();
    Coords stated = image.size();
    if ((stated.x() != 0 && stated.x() != encoding.width)
        || (stated.y() != 0 && stated.y() != encoding.height)) {
      builder.note("The OME-XML gives another size than the pages have; check the voxel size.");
    }
    ImageInfo plain = withTags(DisplayTags.coloured(name(image), stack), stack);
    List<Channel> channels = new ArrayList<>(plain.channels());
    boolean namesSamples = image.channels().size() == channels.size();
    for (int c = 0; c < channels.size(); c++) {
      int logical = namesSamples ? c : c / encoding.samples;
      boolean ownEntry = namesSamples || encoding.samples == 1;
      if (logical < image.channels().size() && (ownEntry || plain.kind() != ImageInfo.Kind.RGB)) {
        StatedChannel channel = image.channels().get(logical);
        String name = ownEntry ? channel.name() : channel.name() + " " + c % encoding.samples;
        Channel usual = channels.get(c);
        channels.set(
            c,
            ownEntry && plain.kind() != ImageInfo.Kind.RGB
                ? channel.or(usual)
                : usual.withName(channel.name().isEmpty() ? usual.name() : name));
      }
    }
    VoxelType type = type(image, encoding);
    return image.addFactsTo(
        plain.withType(type).withCalibration(image.calibration()).withChannels(channels),
        builder::note);
  }

  /** Ziggurat's own files keep the vendor's metadata in an annotation, and have none in tags. */
  private ImageInfo withTags(ImageInfo plain, PageStack stack) {
    if (host == null) {
      return privateXml.isEmpty() || !builder.series().isEmpty()
          ? plain
          : plain.withMetadata(metadata -> metadata.vendor(Map.of("OME-XML", privateXml)));
    }
    TiffFile file = host;
    Ifd ifd = stack.first().file().equals(document) ? file.ifd(stack.first().ifd()) : file.first();
    ImageInfo info = DisplayTags.withProfile(plain, ifd, file);
    return file.keepsPrivate() && !ome.isByZiggurat()
        ? info.withMetadata(metadata -> metadata.vendor(VendorTags.read(file, stack)))
        : info;
  }

  private String name(OmeImage image) {
    if (!image.name().isEmpty()) {
      return image.name();
    }
    String stem = FileNames.stem(document.name());
    return ome.images().size() == 1 ? stem : stem + " #" + (builder.series().size() + 1);
  }

  /** The pages' type. Without a SampleFormat tag, the OME-XML may say signed or float. */
  private static VoxelType type(OmeImage image, PageEncoding encoding) {
    VoxelType stated =
        switch (image.type().toLowerCase(Locale.ROOT)) {
          case "int8" -> VoxelType.INT8;
          case "int16" -> VoxelType.INT16;
          case "int32" -> VoxelType.INT32;
          case "float" -> VoxelType.FLOAT32;
          case "double" -> VoxelType.FLOAT64;
          default -> encoding.type();
        };
    return !encoding.statesSampleFormat() && 8 * stated.bytes() == encoding.bits
        ? stated
        : encoding.type();
  }
}
