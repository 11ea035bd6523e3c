package org.ziggurat.format.ome;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.BuildVersion;
import org.ziggurat.util.xml.XmlWriter;

/** Writes the OME-XML of some images, for an OME-TIFF or for an OME-Zarr. */
public final class OmeXmlWriter {
  /** Comes before the version in the attribute {@code Creator}. */
  public static final String CREATOR = "Ziggurat ";

  private static final String NAMESPACE = "http://www.openmicroscopy.org/Schemas/OME/2016-06";

  /**
   * Where an image's planes are in a TIFF file.
   *
   * @param interleaved whether its channels are the samples of one page
   */
  public record Pages(long first, long count, boolean interleaved) {}

  private final XmlWriter xml = new XmlWriter();

  /** Each writes one annotation under an id. */
  private final List<BiConsumer<XmlWriter, String>> annotations = new ArrayList<>();

  private OmeXmlWriter() {}

  /** Whether OME-XML has a name for a type. It has none for 64-bit integers. */
  public static boolean canName(VoxelType type) {
    return type.isFloat() || type.bytes() < 8;
  }

  /**
   * The document for {@code OME/METADATA.ome.xml}. Readers find a collection's images only through
   * it, so one of 64-bit integers is listed too, with the 32-bit type.
   *
   * @param plate whose fields are indices into the images
   */
  public static byte[] metadataOnly(List<ImageInfo> images, Optional<Plate> plate) {
    OmeXmlWriter writer = new OmeXmlWriter();
    writer.writeImages(images, plate, List.of());
    return writer.annotations.isEmpty() ? writer.xml.finish() : writer.writeAnnotations().finish();
  }

  /** The document of an OME-TIFF, with its annotations open for a last one, "Annotation:0". */
  public static XmlWriter forTiff(
      List<ImageInfo> images, Optional<Plate> plate, List<Pages> pages) {
    OmeXmlWriter writer = new OmeXmlWriter();
    writer.writeImages(images, plate, pages);
    return writer.writeAnnotations();
  }

  private void writeImages(List<ImageInfo> images, Optional<Plate> plate, List<Pages> pages) {
    xml.open(
        "OME",
        "xmlns",
        NAMESPACE,
        "xmlns:xsi",
        "http://www.w3.org/2001/XMLSchema-instance",
        "xsi:schemaLocation",
        NAMESPACE + " " + NAMESPACE + "/ome.xsd",
        "Creator",
        CREATOR + BuildVersion.CURRENT);
    plate.ifPresent(layout -> PlateWriter.write(xml, layout));
    InstrumentWriter instruments = new InstrumentWriter(xml, images);
    for (int index = 0; index < images.size(); index++) {
      writeImage(index, images.get(index), instruments, pages.isEmpty() ? null : pages.get(index));
    }
  }

  private void writeImage(
      int index, ImageInfo info, InstrumentWriter instruments, @Nullable Pages pages) {
    boolean interleaved = pages != null && pages.interleaved;
    xml.open("Image", "ID", "Image:" + index, "Name", info.name());
    instruments.writeSettings(info);
    xml.open("Pixels", pixelsAttributes(index, info, interleaved));
    for (int c = 0; c < (interleaved ? 1 : info.channels().size()); c++) {
      Channel channel = info.channels().get(c);
      List<Object> attributes = new ArrayList<>(List.of("ID", "Channel:" + index + ":" + c));
      if (!interleaved) {
        Collections.addAll(attributes, "Name", channel.name(), "Color", channel.rgb() << 8 | 0xFF);
      }
      Collections.addAll(attributes, "SamplesPerPixel", interleaved ? info.shape().c() : 1);
      instruments.writeChannel(info, channel.optics(), attributes.toArray());
    }
    if (pages == null) {
      xml.empty("MetadataOnly");
    } else {
      xml.empty("TiffData", "IFD", pages.first, "PlaneCount", pages.count);
    }
    PlaneTable planes = PlaneWriter.planesOf(info);
    PlaneWriter.write(xml, planes, interleaved);
    xml.close();
    Set<MetadataPart> asJson = EnumSet.noneOf(MetadataPart.class);
    if (!holdsOptics(info, interleaved)) {
      asJson.add(MetadataPart.OPTICS);
    }
    if (pages != null) {
      asJson.addAll(partsWithNoElement(info, planes, interleaved));
    }
    for (BiConsumer<XmlWriter, String> annotation : OmeAnnotations.of(info, asJson)) {
      annotations.add(annotation);
      xml.empty("AnnotationRef", "ID", "Annotation:" + annotations.size());
    }
    xml.close();
  }

  private static Object[] pixelsAttributes(int index, ImageInfo info, boolean interleaved) {
    VoxelType type = info.type();
    String name = type.toString().replace("float32", "float").replace("float64", "double");
    List<Object> pixels = new ArrayList<>(List.of("ID", "Pixels:" + index));
    Collections.addAll(pixels, "DimensionOrder", "XYZCT", "BigEndian", false);
    Collections.addAll(pixels, "Interleaved", interleaved, "Type", name.replace("64", "32"));
    for (Axis axis : Axis.ALL) {
      Collections.addAll(pixels, "Size" + axis, info.shape().get(axis));
      Spacing spacing = info.calibration().get(axis);
      if (spacing.physical()) {
        String size = axis == Axis.T ? "TimeIncrement" : "PhysicalSize" + axis;
        Collections.addAll(
            pixels, size, spacing.step(), size + "Unit", axis == Axis.T ? "s" : "µm");
      }
    }
    return pixels.toArray();
  }

  private static boolean holdsOptics(ImageInfo info, boolean interleaved) {
    if (!MetadataPart.OPTICS.isIn(info)) {
      return true;
    }
    List<Optics> channels = info.channels().stream().map(Channel::optics).distinct().toList();
    return OpticsElement.canHold(info.metadata().optics(), true)
        && channels.stream().allMatch(optics -> OpticsElement.canHold(optics, false))
        && !(interleaved && channels.size() > 1);
  }

  /** What an OME-TIFF's elements and tags cannot say, or cannot say exactly for this image. */
  private static Set<MetadataPart> partsWithNoElement(
      ImageInfo info, PlaneTable written, boolean interleaved) {
    Set<MetadataPart> parts =
        EnumSet.of(
            MetadataPart.DISPLAY,
            MetadataPart.PALETTE,
            MetadataPart.TRANSFORMS,
            MetadataPart.ORIENTATION,
            MetadataPart.RESCALE,
            MetadataPart.USER);
    for (Axis axis : Axis.ALL) {
      Spacing spacing = info.calibration().get(axis);
      if (!spacing.physical() && spacing.step() != 1) {
        parts.add(axis == Axis.T ? MetadataPart.TIME_STEP : MetadataPart.VOXEL_SIZE);
      }
      boolean isPosition =
          Axis.SPATIAL.contains(axis) && spacing.physical() && !written.hasStageUnits();
      double position = isPosition ? written.first(PlaneTable.Column.position(axis)) : 0;
      if (spacing.origin() != (Double.isNaN(position) ? 0 : position)) {
        parts.add(MetadataPart.ORIGIN);
      }
    }
    if (interleaved || info.channels().stream().anyMatch(channel -> channel.rgb() == 0)) {
      Collections.addAll(parts, MetadataPart.CHANNEL_NAMES, MetadataPart.CHANNEL_COLOURS);
    }
    PlaneTable own = info.metadata().planes();
    if (interleaved && !own.isEmpty()) {
      PlaneTable first = own.moved(plane -> plane.c() == 0 ? List.of(plane) : List.of());
      if (!PlaneReading.forSamples(first, info.channels().size()).equals(own)) {
        parts.add(MetadataPart.PLANES);
      }
    }
    return parts;
  }

  private XmlWriter writeAnnotations() {
    xml.open("StructuredAnnotations");
    for (int index = 0; index < annotations.size(); index++) {
      annotations.get(index).accept(xml, "Annotation:" + (index + 1));
    }
    return xml;
  }
}
