package org.ziggurat.convert.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Dataset;
import org.ziggurat.operation.mosaic.TilePositions;
import org.ziggurat.progress.JobControl;
import org.ziggurat.storage.StoragePath;

/** An open source, and the means to tell whether it has changed while it was converted. */
public final class SourceWatch {
  private final Dataset dataset;
  private final Function<JobControl, String> stampAgain;
  private @Nullable String stamp;

  private SourceWatch(Dataset dataset, Function<JobControl, String> stampAgain) {
    this.dataset = dataset;
    this.stampAgain = stampAgain;
  }

  /** Watches the files of a dataset that cannot be opened again. */
  public static SourceWatch of(Dataset dataset) {
    return new SourceWatch(dataset, control -> SourceStamp.of(dataset, control));
  }

  /**
   * Opens an input. A folder or a set of files will be opened a second time, since only its reader
   * can tell whether a new file is part of the image.
   */
  public static SourceWatch open(
      StoragePath input, BiFunction<StoragePath, TilePositions, Dataset> opener) {
    // A file on a server needs no such check: each read is held to the version first seen.
    Optional<String> before = localState(input);
    Dataset dataset = opener.apply(input, TilePositions.NONE);
    return new SourceWatch(
        dataset,
        control -> {
          if (dataset.files().equals(List.of(input)) && !input.isDirectory()) {
            return localState(input).equals(before) ? SourceStamp.of(dataset, control) : "";
          }
          try (Dataset again = opener.apply(input.uncached(), TilePositions.in(dataset))) {
            return SourceStamp.of(again, control);
          }
        });
  }

  private static Optional<String> localState(StoragePath input) {
    Path file = input.localPath().orElse(null);
    if (file == null) {
      return Optional.empty();
    }
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(
          attributes.size() + " " + attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS));
    } catch (IOException _) {
      return Optional.empty(); // Opening it gives the reason.
    }
  }

  public Dataset dataset() {
    return dataset;
  }

  /** The source's state when this was first asked, which must be before any voxel is read. */
  public synchronized String stamp(JobControl control) {
    if (stamp == null) {
      stamp = SourceStamp.of(dataset, control);
    }
    return stamp;
  }

  public boolean hasChanged(JobControl control) {
    return !stampAgain.apply(control).equals(stamp(control));
  }
}
