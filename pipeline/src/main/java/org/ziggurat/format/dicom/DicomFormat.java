package org.ziggurat.format.dicom;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.bioformats.BioFormatsInput;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Dataset;
import org.ziggurat.plugin.MissingPluginException;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/**
 * Opens a folder of DICOM files with all its images, or a file with the image that it is part of.
 */
public final class DicomFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    if (input.isFolder()) {
      return input.isLocal() && !settings.has(Options.PATTERN)
          ? openFolder(input.path(), settings)
          : Optional.empty();
    }
    if (!DicomParser.recognises(input.head())
        || settings.getAll(Options.READER_OPTION).stream()
            .anyMatch(option -> option.getKey().startsWith("dicom."))) {
      return Optional.empty();
    }
    StoragePath file = input.file();
    if (input.isLocal() && DicomInstance.isDirectory(DicomParser.identify(file))) {
      return openFolder(
          Objects.requireNonNull(input.path().toAbsolutePath().getParent()), settings);
    }
    DicomImages images = new DicomImages(file, Optional.of(file), settings);
    return Optional.of(images.build(images.reader().readSeries(file)));
  }

  private static Optional<Dataset> openFolder(Path path, Settings settings) throws IOException {
    DicomFolder folder = DicomFolder.asInput(path).orElse(null);
    if (folder == null) {
      return Optional.empty();
    }
    DicomImages images = new DicomImages(StoragePath.of(path), Optional.empty(), settings);
    folder.noteOthers(images.builder());
    try {
      Dataset dataset = images.build(images.reader().readAll(folder.files()));
      return Optional.of(dataset.plusFiles(List.of(StoragePath.of(path))));
    } catch (UnreadVariantException e) {
      return Optional.of(throughBioFormats(folder.files(), e, settings));
    }
  }

  /** Bio-Formats opens one series from any of its files, and would silently leave out others. */
  private static Dataset throughBioFormats(
      List<StoragePath> files, UnreadVariantException variant, Settings settings)
      throws IOException {
    if (Grouping.by(files, file -> DicomInstance.seriesOf(DicomParser.identify(file))).size() > 1) {
      throw new ZigguratException(
          variant.statement()
              + ", which only Bio-Formats reads; open it by itself, or pass --fill-gaps to leave it"
              + " out.");
    }
    try {
      return new BioFormatsInput().openVariant(Probe.of(files.getFirst()), settings, variant);
    } catch (MissingPluginException e) {
      // For this exception the window would take the folder apart, and list each file's failure.
      throw new ZigguratException(String.valueOf(e.getMessage()), e);
    }
  }
}
