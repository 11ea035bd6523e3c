package org.ziggurat.format.bdv.write;

import java.util.List;
import java.util.stream.Collectors;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.xml.XmlWriter;

/** BigDataViewer's XML. The channels of one image share a tile, and differ in nothing else. */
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

  private byte[] document(String loader, String containerName) {
    xml.comment(SidecarXml.mark(containerName)).open("SpimData", "version", "0.2");
    xml.leaf("BasePath", ".", "type", "relative").open("SequenceDescription");
    xml.open("ImageLoader", "format", "bdv." + loader, "version", "1.0");
    xml.leaf(loader, containerName, "type", "relative").close();
    xml.open("ViewSetups");
    setups.all().forEach(this::setup);
    attributes();
    xml.close().open("Timepoints", "type", "range");
    xml.leaf("first", 0).leaf("last", setups.timePoints() - 1).close();
    xml.close().open("ViewRegistrations");
    for (long t = 0; t < setups.timePoints(); t++) {
      for (Setups.Setup setup : setups.all()) {
        xml.open("ViewRegistration", "timepoint", t, "setup", setup.id());
        xml.open("ViewTransform", "type", "affine").leaf("Name", "calibration");
        xml.leaf("affine", affine(setup.pyramid().info().calibration())).close().close();
      }
    }
    return SidecarXml.withChecksum(xml.finish());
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

  private static String affine(Calibration voxel) {
    return words(
        List.of(
            voxel.x().step(),
            0,
            0,
            voxel.x().origin(),
            0,
            voxel.y().step(),
            0,
            voxel.y().origin(),
            0,
            0,
            voxel.z().step(),
            voxel.z().origin()));
  }

  private static String words(List<?> values) {
    return values.stream().map(Object::toString).collect(Collectors.joining(" "));
  }
}
