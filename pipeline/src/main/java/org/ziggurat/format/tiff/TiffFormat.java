package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** TIFF files of every dialect, and the companion files of OME-TIFF sets. */
public final class TiffFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    // A DICOM file's preamble often holds a TIFF header, which may be stale.
    DatasetBuilder builder = null;
    if (TiffFile.isTiff(input.head()) && !input.head().startsWith("DICM", 128)) {
      try (TiffFile file = TiffFile.open(input.file(), settings.has(Options.KEEP_PRIVATE))) {
        builder = read(file);
        if (builder == null) {
          builder = readVendorFormat(file, settings);
        }
      }
    } else if (OmeXml.isOme(input.head())) {
      builder = OmeTiff.readCompanion(input.file(), settings.has(Options.KEEP_PRIVATE));
    }
    return builder == null ? Optional.empty() : Optional.of(finish(builder, settings));
  }

  /** NDPI and LSM break TIFF's rules, so their images are not made of {@link Page}s. */
  private static DatasetBuilder readVendorFormat(TiffFile file, Settings settings) {
    TagValues lsm = file.first().field(Tag.ZEISS_LSM);
    if (lsm == null && !file.first().has(Tag.NDPI_FORMAT)) {
      throw new UnreadVariantException(
          file.path(), VendorTiffs.variant(file.first()).orElseThrow());
    }
    DatasetBuilder builder =
        lsm == null
            ? NdpiSlide.read(file)
            : ZeissLsm.read(file, lsm, settings.has(Options.FILL_GAPS));
    file.notes().forEach(builder::note);
    return builder;
  }

  /** Builds the dataset, once missing planes are refused or noted. */
  static Dataset finish(DatasetBuilder builder, Settings settings) {
    long missing = 0;
    long empty = 0;
    long unscanned = 0;
    for (Series series : builder.series()) {
      PageStack stack = TiffSource.behind(series.image()).map(TiffSource::stack).orElse(null);
      if (stack != null) {
        missing += stack.missingPlanes();
        if (stack.reading() == PageStack.Reading.WHITE_WHERE_EMPTY) {
          unscanned += stack.emptyBlocks();
        } else {
          empty += stack.emptyBlocks();
        }
      }
    }
    Dataset dataset = builder.build();
    List<String> notes = new ArrayList<>();
    if (missing > 0) {
      String planes = missing + (missing == 1 ? " plane" : " planes");
      if (!settings.has(Options.FILL_GAPS)) {
        throw new ZigguratException(
            "%s has no page for %s; if the acquisition skipped them or was stopped, pass --fill-gaps"
                    .formatted(dataset.files().getFirst(), planes)
                + " to read them as zeros.");
      }
      notes.add("Missing, and read as zeros: " + planes + ".");
    }
    if (unscanned > 0) {
      notes.add("Tiles that the scanner skipped read as white: " + unscanned + ".");
    }
    if (empty > 0) {
      notes.add("Strips or tiles that the file leaves empty read as zeros: " + empty + ".");
    }
    return dataset.plusNotes(notes);
  }

  /** A file's images; null if it is in one of the formats of {@link VendorTiffs}. */
  static @Nullable DatasetBuilder read(TiffFile file) {
    Ifd first = file.first();
    TagValues ome = OmeTiff.description(first);
    if (ome == null && VendorTiffs.variant(first).isPresent()) {
      return null;
    }
    DatasetBuilder builder = ome == null ? null : OmeTiff.read(file, ome);
    if (builder == null) {
      builder = readDialect(file);
    }
    if (builder == null) {
      builder = PlainTiff.read(file);
    }
    if (first.has(Tag.SUB_IFDS) && StoredLevels.hasOtherSubPages(file)) {
      builder.note("Pages in SubIFDs that are not smaller copies are left out.");
    }
    // ImageJ, Bio-Formats and tifffile ignore this tag, so masks and positions that were made with
    // them refer to the pixels as stored.
    if (first.number(Tag.ORIENTATION, 1) > 1) {
      builder.note("The file asks to be shown turned or mirrored; it is read as stored.");
    }
    file.notes().forEach(builder::note);
    return builder;
  }

  /** Null if the file is of no known dialect, or its description does not fit its pages. */
  private static @Nullable DatasetBuilder readDialect(TiffFile file) {
    Ifd first = file.first();
    String description = first.head(Tag.DESCRIPTION);
    if (MicroManager.hasIndex(file)) {
      return MicroManager.read(file);
    }
    if (NdTiff.isMember(file)) {
      return NdTiff.readFrom(file);
    }
    if (description.startsWith("ImageJ=") || description.startsWith("SCIFIO=")) {
      return ImageJ.read(file);
    }
    if (MetaSeries.isIn(first)) {
      return MetaSeries.read(file);
    }
    if (first.has(Tag.METAMORPH_SETTINGS)) {
      return MetaMorph.readStk(file);
    }
    if (description.startsWith("Aperio")) {
      return WholeSlides.readAperio(file);
    }
    if (PhilipsSlide.isIn(first)) {
      return PhilipsSlide.read(file);
    }
    if (Qptiff.isIn(first)) {
      return Qptiff.read(file);
    }
    if (description.startsWith("{") && description.contains("\"shape\"")) {
      return TifffileSeries.read(file);
    }
    return ScanImageHeader.isIn(file) ? ScanImage.read(file) : null;
  }
}
