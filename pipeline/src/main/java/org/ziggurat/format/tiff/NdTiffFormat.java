package org.ziggurat.format.tiff;

import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** Micro-Manager's NDTiff, named by its folder or its index. {@link TiffFormat} opens a member. */
public final class NdTiffFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    StoragePath path = input.file();
    if (settings.has(Options.PATTERN)) {
      return Optional.empty();
    }
    // Version 2, and a mosaic that has smaller copies, keep the image one folder down.
    Stream<StoragePath> indices =
        input.isFolder()
            ? Stream.of(NdTiffIndex.NAME, NdTiff.FULL_RESOLUTION + "/" + NdTiffIndex.NAME)
                .map(path::resolve)
                .filter(index -> index.isRegularFile())
            : Stream.of(path).filter(file -> file.fileName().equals(NdTiffIndex.NAME));
    return indices
        .findFirst()
        .map(
            index ->
                TiffFormat.finish(
                    NdTiff.read(index, settings.has(Options.KEEP_PRIVATE)).addFile(path),
                    settings));
  }
}
