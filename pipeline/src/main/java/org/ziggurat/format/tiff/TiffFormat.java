package org.ziggurat.format.tiff;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;

/** TIFF files of every dialect, and the companion files of OME-TIFF sets. */
public final class TiffFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    // DICOM's free preamble often holds a TIFF header, which may be stale.
    if (TiffFile.isTiff(input.head()) && !input.head().startsWith("DICM", 128)) {
      try (TiffFile file = TiffFile.open(input.path())) {
        Contents contents = read(file);
        return contents == null ? Optional.empty() : Optional.of(contents.toDataset(settings));
      }
    }
    if (OmeXml.isOme(input.head())) {
      Contents contents = OmeTiff.readCompanion(input.path());
      return contents == null ? Optional.empty() : Optional.of(contents.toDataset(settings));
    }
    return Optional.empty();
  }

  /** What a file holds; null if it is in a vendor's format that only looks like plain TIFF. */
  static @Nullable Contents read(TiffFile file) {
    Ifd first = file.first();
    TagValues ome = OmeTiff.description(first);
    if (ome == null && VendorTiffs.isVendorFormat(first)) {
      return null;
    }
    Contents contents = ome == null ? null : OmeTiff.read(file, ome);
    if (contents == null) {
      contents = readDialect(file);
    }
    if (contents == null) {
      contents = PlainTiff.read(file);
    }
    if (first.has(Tag.SUB_IFDS) && StoredLevels.hasOtherSubPages(file)) {
      contents.notes.add("Pages in SubIFDs that are not smaller copies are left out.");
    }
    if (first.number(Tag.ORIENTATION, 1) > 1) {
      contents.notes.add("The file asks to be shown turned or mirrored; it is read as stored.");
    }
    return contents;
  }

  /** Null if the file follows no convention, or no longer fits the one that it names. */
  private static @Nullable Contents readDialect(TiffFile file) {
    Ifd first = file.first();
    String description = first.head(Tag.DESCRIPTION);
    if (MicroManager.hasIndex(file)) {
      return MicroManager.read(file);
    }
    if (description.startsWith("ImageJ=") || description.startsWith("SCIFIO=")) {
      return ImageJ.read(file);
    }
    if (description.startsWith("<MetaData>")) {
      return MetaMorph.readMetaSeries(file);
    }
    if (first.has(Tag.METAMORPH_SETTINGS)) {
      return MetaMorph.readStk(file);
    }
    if (description.startsWith("Aperio") || first.head(Tag.SOFTWARE).startsWith("Philips DP")) {
      return WholeSlides.readBrightfield(file);
    }
    if (description.contains("<PerkinElmer-QPI-ImageDescription")) {
      return WholeSlides.readQptiff(file);
    }
    return description.startsWith("{") && description.contains("\"shape\"")
        ? TifffileSeries.read(file)
        : null;
  }
}
