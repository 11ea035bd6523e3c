package org.ziggurat.format.lif;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.lif.LifFormat.Container;
import org.ziggurat.format.lif.LifMemory.Extent;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.PieceEncoding.Range;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/** Finds the images in a Leica file and in those that it refers to, and where their bytes lie. */
final class LeicaProject {
  private final DatasetBuilder builder;
  private final LifSeries series;
  private final boolean isWhole;
  private final Set<StoragePath> seen = new HashSet<>();
  private final ReferencedFiles referenced = new ReferencedFiles();

  /** With {@code isWhole}, all of each image's XML is kept. */
  LeicaProject(DatasetBuilder builder, LifSeries series, boolean isWhole) {
    this.builder = builder;
    this.series = series;
    this.isWhole = isWhole;
  }

  void read(StoragePath path, Container container, String folder, int depth) {
    builder.visit(depth);
    if (!seen.add(path.absolute())) {
      return;
    }
    builder.addFile(path);
    try (BinaryInput file = open(path)) {
      switch (container) {
        case LIF -> readLif(file, folder);
        case LOF -> readLof(file, folder);
        case XLEF -> readXml(file, folder, depth);
      }
    }
  }

  private static BinaryInput open(StoragePath path) {
    return new BinaryInput(path, ByteOrder.LITTLE_ENDIAN);
  }

  private void readLif(BinaryInput file, String folder) {
    XmlReader xml = XmlReader.of(LifBlocks.xml(file, 0), file.path());
    if (xml.name().equals("LMSDataContainerEnhancedHeader")) {
      throw new ZigguratException(
          file.path() + " holds only smaller copies of a LIF's images; open the .lif beside it.");
    }
    Map<String, Range> blocks =
        LifBlocks.walk(file, xml.attribute("Version").equals("1") ? 4 : 8, builder);
    LifElement.forEach(
        xml,
        folder,
        isWhole,
        element ->
            add(
                file.path(),
                element,
                () -> {
                  Range block = blocks.get(element.memory().attribute("MemoryBlockID"));
                  if (block == null) {
                    builder.cutShort(file.path(), "it lacks the pixels of " + element.name());
                    return List.of();
                  }
                  return List.of(Extent.raw(0, file.path(), block));
                }));
  }

  private void readLof(BinaryInput file, String folder) {
    Range block = LifBlocks.ofLof(file);
    List<Extent> extents = List.of(Extent.raw(0, file.path(), block));
    XmlReader xml =
        XmlReader.of(LifBlocks.xml(file, block.position() + block.length()), file.path());
    if (xml.name().equals("Data")) {
      // Older files have no element around their data, and so no name.
      String name = (folder.isEmpty() ? "" : folder + "/") + FileNames.stem(file.path().name());
      add(
          file.path(),
          new LifElement(name, LifElement.data(xml, isWhole), XmlElement.ABSENT, List.of()),
          () -> extents);
      return;
    }
    // The block is that of the first element.
    List<LifElement> elements = new ArrayList<>();
    LifElement.forEach(xml, folder, isWhole, elements::add);
    elements.stream()
        .filter(element -> !element.data().name().equals("Experiment"))
        .findFirst()
        .ifPresent(element -> add(file.path(), element, () -> extents));
  }

  private void readXml(BinaryInput file, String folder, int depth) {
    byte[] text = file.metadata(0, file.size(), "description").array();
    boolean isBigEndian = text[0] == 0 || text[0] == (byte) 0xFE;
    boolean isLittleEndian = text[1] == 0 || text[0] == (byte) 0xFF;
    StoragePath path = file.path();
    LifElement.forEach(
        XmlReader.of(
            new String(text, isBigEndian ? UTF_16BE : isLittleEndian ? UTF_16LE : UTF_8), path),
        folder,
        isWhole,
        element -> {
          add(path, element, () -> frames(path, element));
          element
              .references()
              .forEach(reference -> follow(path, reference, element.name(), depth + 1));
        });
  }

  private void follow(StoragePath from, String reference, String folder, int depth) {
    Optional<StoragePath> found = referenced.find(from, reference);
    if (found.isEmpty()) {
      builder.missing("the file " + ReferencedFiles.decode(reference));
      return;
    }
    Container container;
    try (BinaryInput file = open(found.get())) {
      String head = new String(file.bytes(0, (int) Math.min(file.size(), 512)).array(), ISO_8859_1);
      container =
          Container.of(head).orElseThrow(() -> file.damaged("it is not one of Leica's files"));
    }
    read(found.get(), container, folder, depth);
  }

  /** An XLIF's block is spread over other files: LOFs, or a picture for each plane. */
  private List<Extent> frames(StoragePath xlif, LifElement element) {
    List<Extent> extents = new ArrayList<>();
    PieceEncoding pictures = null;
    for (XmlElement frame : element.memory().children()) {
      String reference = frame.attribute("File");
      if (reference.isEmpty()) {
        continue;
      }
      StoragePath path = referenced.find(xlif, reference).orElse(null);
      if (path == null) {
        builder.missing("the file " + ReferencedFiles.decode(reference));
        continue;
      }
      builder.addFile(path);
      long offset = LifDimension.whole(frame, "Offset", xlif);
      long size = LifDimension.whole(frame, "Size", xlif);
      if (FileNames.ending(path.name()).equals("lof")) {
        try (BinaryInput lof = open(path)) {
          Range block = LifBlocks.ofLof(lof);
          if (block.length() < size) {
            throw lof.damaged("it holds " + block.length() + " bytes of pixels, not " + size);
          }
          extents.add(Extent.raw(offset, path, new Range(block.position(), size)));
        }
      } else {
        pictures = pictures == null ? new PictureEncoding(path) : pictures;
        extents.add(new Extent(offset, size, path, 0, pictures));
      }
    }
    if (element.memory().children().isEmpty()) {
      builder.missing("the pixels of " + element.name());
    }
    return extents;
  }

  private void add(StoragePath file, LifElement element, Supplier<List<Extent>> extents) {
    if (element.data().name().equals("SingleMoleculeDetection")) {
      builder.note("Raw lifetime (FLIM) and correlation data are not images, and are left out.");
    } else if (element.data().name().equals("Image")) {
      if (LifElement.number(element.memory(), "Size") == 0) {
        builder.note(element.name() + " was saved without pixels, and is left out.");
        return;
      }
      List<Extent> found = extents.get();
      if (!found.isEmpty()) {
        series.add(file, element, new LifMemory(file, found));
      }
    }
  }
}
