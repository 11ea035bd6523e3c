package org.ziggurat.format.lif;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/**
 * An {@code Element} of Leica's tree: an image, a folder, or something else, such as a region.
 *
 * @param name after those of the folders that it lies in, since names repeat
 * @param data its {@code Image}, or whatever it has instead
 * @param references the files that hold its children
 */
record LifElement(String name, XmlElement data, XmlElement memory, List<String> references) {
  /** Bulky settings that say nothing that is kept. */
  private static final Set<String> UNUSED =
      Set.of(
          "AotfList",
          "ShutterList",
          "FilterWheel",
          "LaserArray",
          "LUT_List",
          "BleachPoints",
          "ROI",
          "RootNode");

  /**
   * Tells of each element of a document, parents first, without holding more than one at a time.
   *
   * @param xml is on the document's root
   * @param folder the name of the folder that holds the document's own element
   * @param isWhole whether to keep all of each element
   */
  static void forEach(XmlReader xml, String folder, boolean isWhole, Consumer<LifElement> action) {
    for (int root = xml.depth(); xml.nextChildOf(root); ) {
      if (xml.name().equals("Element")) {
        read(xml, folder, /* isRoot= */ true, isWhole, action);
      }
    }
  }

  private static void read(
      XmlReader xml, String folder, boolean isRoot, boolean isWhole, Consumer<LifElement> action) {
    String name = folder.isEmpty() ? xml.attribute("Name") : folder + "/" + xml.attribute("Name");
    XmlElement data = XmlElement.ABSENT;
    XmlElement memory = XmlElement.ABSENT;
    boolean isTold = false;
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      if (xml.name().equals("Data")) {
        data = data(xml, isWhole);
      } else if (xml.name().equals("Memory")) {
        memory = xml.element();
      } else if (xml.name().equals("Children")) {
        if (!isTold && !memory.name().isEmpty()) {
          action.accept(new LifElement(name, data, memory, List.of()));
          isTold = true;
        }
        // A project's own name is that of its file, and is no part of its images' names.
        boolean isProject =
            isRoot
                && !Set.of("Image", "Collection", "SingleMoleculeDetection").contains(data.name());
        readChildren(xml, isProject ? folder : name, isWhole, action);
      }
    }
    if (!isTold) {
      action.accept(new LifElement(name, data, memory, List.of()));
    }
  }

  private static void readChildren(
      XmlReader xml, String folder, boolean isWhole, Consumer<LifElement> action) {
    List<String> references = new ArrayList<>();
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      if (xml.name().equals("Element")) {
        read(xml, folder, /* isRoot= */ false, isWhole, action);
      } else if (xml.name().equals("Reference")) {
        references.add(xml.attribute("File"));
      }
    }
    if (!references.isEmpty()) {
      action.accept(new LifElement(folder, XmlElement.ABSENT, XmlElement.ABSENT, references));
    }
  }

  /** What a {@code Data} element holds. */
  static XmlElement data(XmlReader xml, boolean isWhole) {
    int[] stamps = {0};
    XmlElement data =
        xml.element(
            inner ->
                switch (inner.name()) {
                  case "TimeStamp" -> ++stamps[0] < Limits.DESCRIBED_PLANES / 2;
                  case "TimeStampList" ->
                      !(MetadataText.number(inner.attribute("NumberOfTimeStamps"))
                          > Limits.DESCRIBED_PLANES);
                  default -> isWhole || !UNUSED.contains(inner.name());
                });
    XmlElement image = data.child("Image");
    return image.name().isEmpty() && !data.children().isEmpty()
        ? data.children().getFirst()
        : image;
  }

  /** An image's attachment of some name; empty if it has none. */
  XmlElement attachment(String attachmentName) {
    return data.all("Attachment").stream()
        .filter(attachment -> attachment.attribute("Name").equals(attachmentName))
        .findFirst()
        .orElse(XmlElement.ABSENT);
  }

  /** An attribute as a number; NaN if it is none. */
  static double number(XmlElement element, String attribute) {
    return MetadataText.number(element.attribute(attribute));
  }

  static boolean isSet(XmlElement element, String attribute) {
    return element.attribute(attribute).equals("1")
        || element.attribute(attribute).equalsIgnoreCase("true");
  }

  /** The elements of some name at any depth below another, in order. */
  static List<XmlElement> below(XmlElement element, String wanted) {
    List<XmlElement> found = new ArrayList<>();
    for (XmlElement child : element.children()) {
      if (child.name().equals(wanted)) {
        found.add(child);
      }
      if (!child.children().isEmpty()) {
        found.addAll(below(child, wanted));
      }
    }
    return found;
  }
}
