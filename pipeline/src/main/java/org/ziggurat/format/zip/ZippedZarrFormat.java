package org.ziggurat.format.zip;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.ngff.read.ZarrFormat;
import org.ziggurat.format.spatialdata.read.SpatialDataFormat;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** A Zarr or SpatialData store in a ZIP file, at its top or in its only folder. */
public final class ZippedZarrFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    if (!ZipArchive.isOne(input)) {
      return Optional.empty();
    }
    boolean isNamedSo = input.file().fileName().matches("(?i).*\\.(ozx|zarr\\.zip)");
    ZipArchive archive;
    try {
      archive = new ZipArchive(input.file());
    } catch (ZigguratException e) {
      // Other formats are ZIP files too, and their readers have their own words for damage.
      if (isNamedSo || e instanceof CancelledException || !input.isLocal()) {
        throw e;
      }
      return Optional.empty();
    }
    Optional<Dataset> found = Optional.empty();
    try {
      Optional<StoragePath> store = storeIn(archive.root());
      if (store.isPresent()) {
        Probe root = Probe.of(store.get());
        found =
            new SpatialDataFormat()
                .open(root, settings)
                .or(() -> new ZarrFormat().open(root, settings));
      } else if (isNamedSo) {
        throw new ZigguratException(
            input.file()
                + " has no Zarr store at its top or in a single folder; unzip it, and choose one.");
      }
    } finally {
      if (found.isEmpty()) {
        archive.close();
      }
    }
    return found.map(
        dataset ->
            new Dataset(
                dataset.format(),
                dataset.series(),
                dataset.plate(),
                dataset.groups(),
                List.of(input.file()),
                dataset.notes(),
                archive::close));
  }

  private static Optional<StoragePath> storeIn(StoragePath top) {
    StoragePath folder = top;
    for (int depth = 0; depth < Limits.DEPTH; depth++) {
      StoragePath here = folder;
      if (ZarrNode.MARKERS.stream().anyMatch(marker -> here.resolve(marker).exists())) {
        return Optional.of(here);
      }
      List<String> inner =
          here.list()
              .filter(name -> !FolderEntries.isIgnored(name) && here.isFolder(name))
              .limit(2)
              .toList();
      if (inner.size() != 1) {
        break;
      }
      folder = here.folder(inner.getFirst());
    }
    return Optional.empty();
  }
}
