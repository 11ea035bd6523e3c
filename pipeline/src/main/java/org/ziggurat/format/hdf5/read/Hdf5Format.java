package org.ziggurat.format.hdf5.read;

import java.util.List;
import java.util.Optional;
import org.ziggurat.error.TableInputException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** An Imaris file, or any other HDF5 file, each of whose numeric datasets is then an image. */
public final class Hdf5Format implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    if (!Hdf5Signature.matches(input)) {
      return Optional.empty();
    }
    Hdf5Node root = Hdf5Node.root(input.path());
    if (H5adReader.isTable(root, input.path())) {
      throw new TableInputException(input.file());
    }
    DatasetBuilder builder = new DatasetBuilder(input.path(), "HDF5");
    if (Imaris.isImaris(root)) {
      builder.setFormat("Imaris");
      Imaris.read(input.path(), root, settings.has(Options.KEEP_PRIVATE), builder);
    } else {
      new PlainDatasets(input.path(), builder).search(root, List.of(), "", 0);
    }
    root.files().forEach(file -> builder.addFile(StoragePath.of(file)));
    return Optional.of(builder.build());
  }
}
