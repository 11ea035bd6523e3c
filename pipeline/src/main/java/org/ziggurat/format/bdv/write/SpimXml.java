package org.ziggurat.format.bdv.write;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.format.kit.MetadataAttribute;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.kit.StatedGrid;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.xml.XmlWriter;

/**
 * BigDataViewer's XML. The channels of one image share a tile, and differ in nothing else. What it
 * has no place for is JSON in an element of the root, which BigDataViewer passes over.
 */
public final class SpimXml {
  private final Setups setups;
  private final XmlWriter xml = new XmlWriter();

  private SpimXml(Setups setups) {
    this.setups = setups;
  }

  /**
   * The document for a container that lies beside it.
   *
   * @param loader {@code n5} or {@code hdf5}
   */
  public static byte[] of(Setups setups, String loader, String containerName) {
    return new SpimXml(setups).document(loader, containerName);
  }

  /**
   * Accepts the path of a container, whose name the document must hold.
   *
   * @throws SettingsException if the document would lead to another file
   */
  public static void requireNameable(StoragePath container) {
    if (!XmlWriter.canHold(container.fileName())
        || !container.localPath().map(FolderEntries::hasValidName).orElse(true)) {
      throw new SettingsException(
          "The name of "
              + container
              + " has a character that BigDataViewer's XML cannot hold; choose another name.");
    }
  }

  /** What BigDataViewer's own elements do not say of an image. */
  public static MetadataAttribute rest(ImageInfo info) {
    Calibration voxel = info.calibration();
    Set<MetadataPart> held = EnumSet.noneOf(MetadataPart.class);
    boolean hasOneUnit =
        voxel.x().physical() == voxel.y().physical()
            && voxel.x().physical() == voxel.z().physical();
    // A registration is the product of these and the transforms, which it cannot tell apart again.
    if (hasOneUnit && voxel.t().origin() == 0 && info.metadata().transforms().isEmpty()) {
      held.addAll(List.of(MetadataPart.VOXEL_SIZE, MetadataPart.ORIGIN));
    }
    if (info.channels().stream().map(Channel::name).allMatch(SpimXml::holdsName)) {
      held.add(MetadataPart.CHANNEL_NAMES);
    }
    // The kind is not kept, so red, green and blue are no longer the usual colours.
    boolean isRgb = info.kind() == ImageInfo.Kind.RGB;
    return new MetadataAttribute(isRgb ? info.withKind(ImageInfo.Kind.INTENSITY) : info, held);
  }

  /** Readers strip a name, and take a small number for the id that stands in for none. */
  private static boolean holdsName(String name) {
    return XmlWriter.canHold(name)
        && name.equals(name.strip())
        && (name.length() > 2 || !name.chars().allMatch(Character::isDigit));
  }

  private byte[] document(String loader, String containerName) {
    xml.comment(SidecarXml.mark(containerName)).open("SpimData", "version", "0.2");
    xml.leaf("BasePath", ".", "type", "relative").open("SequenceDescription");
    xml.open("ImageLoader", "format", "bdv." + loader, "version", "1.0");
    String path = loader.equals("n5") ? SidecarXml.uriOf(containerName) : containerName;
    xml.leaf(loader, path, "type", "relative").close();
    xml.open("ViewSetups");
    setups.all().forEach(this::setup);
    attributes();
    xml.close().open("Timepoints", "type", "range");
    xml.leaf("first", 0).leaf("last", setups.timePoints() - 1).close();
    xml.close().open("ViewRegistrations");
    for (long t = 0; t < setups.timePoints(); t++) {
      for (Setups.Setup setup : setups.all()) {
        xml.open("ViewRegistration", "timepoint", t, "setup", setup.id());
        ImageInfo info = setup.pyramid().info();
        // The last transform acts first.
        if (!info.metadata().transforms().isEmpty()) {
          transform("placement", info.metadata().transforms().getFirst().map());
        }
        transform("calibration", info.calibration().toAffine());
        xml.close();
      }
    }
    xml.close();
    setups.all().stream().filter(setup -> setup.channel() == 0).forEach(this::metadata);
    return SidecarXml.withChecksum(xml.finish());
  }

  private void transform(String name, Affine map) {
    xml.open("ViewTransform", "type", "affine").leaf("Name", name);
    xml.leaf("affine", words(StatedGrid.withAxesReversed(map).toList())).close();
  }

  private void metadata(Setups.Setup first) {
    rest(first.pyramid().info())
        .value()
        .ifPresent(
            value -> xml.leaf(MetadataJson.KEY, Json.writeAscii(value), "setup", first.id()));
  }

  private void setup(Setups.Setup setup) {
    ImageInfo info = setup.pyramid().info();
    Calibration voxel = info.calibration();
    xml.open("ViewSetup").leaf("id", setup.id());
    xml.leaf("name", info.shape().c() == 1 ? info.name() : channelOf(setup).name());
    xml.leaf("size", words(Setups.xyz(info.shape())));
    xml.open("voxelSize").leaf("unit", voxel.x().physical() ? "um" : "pixel");
    xml.leaf("size", words(List.of(voxel.x().step(), voxel.y().step(), voxel.z().step()))).close();
    xml.open("attributes").leaf("illumination", 0).leaf("channel", setup.id());
    xml.leaf("tile", setup.image()).leaf("angle", 0).close().close();
  }

  /** BigStitcher needs all four kinds. */
  private void attributes() {
    for (String kind : List.of("illumination", "angle")) {
      xml.open("Attributes", "name", kind);
      entity(kind.equals("angle") ? "Angle" : "Illumination", 0, "0");
      xml.close();
    }
    xml.open("Attributes", "name", "channel");
    setups.all().forEach(setup -> entity("Channel", setup.id(), channelOf(setup).name()));
    xml.close().open("Attributes", "name", "tile");
    for (Setups.Setup setup : setups.all()) {
      if (setup.channel() == 0) {
        entity("Tile", setup.image(), setup.pyramid().info().name());
      }
    }
    xml.close();
  }

  private void entity(String element, int id, String name) {
    xml.open(element).leaf("id", id).leaf("name", name).close();
  }

  private static Channel channelOf(Setups.Setup setup) {
    return setup.pyramid().info().channels().get(setup.channel());
  }

  private static String words(List<?> values) {
    return values.stream().map(Object::toString).collect(Collectors.joining(" "));
  }
}
