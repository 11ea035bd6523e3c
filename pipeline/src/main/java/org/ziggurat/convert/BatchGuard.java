package org.ziggurat.convert;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.convert.input.Inputs;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.convert.output.Destination;
import org.ziggurat.convert.output.FinishedOutput;
import org.ziggurat.convert.output.InputGuard;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.settings.FlatField;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;

/** Keeps the jobs of a batch from replacing, or writing into, each other's inputs and outputs. */
public final class BatchGuard {
  private static final List<String> STORE_MARKERS =
      List.of("zarr.json", ".zarray", ".zgroup", "attributes.json", "ziggurat.json", Folders.WORK);

  private BatchGuard() {}

  /** Whether a file is, or lies in, a job's output, its staging folder or its XML. */
  public static boolean isPartOfOutput(Path file, JobRequest job) {
    StoragePath output = real(job.output(), job);
    return Stream.of(output, Destination.staged(output), SidecarXml.of(output))
        .anyMatch(real(StoragePath.of(file))::startsWith);
  }

  /** Throws if one job's output is, holds or lies inside another's input or output. */
  public static void requireApart(List<JobRequest> jobs) {
    Map<StoragePath, JobRequest> outputs = new HashMap<>();
    boolean anyExists = false;
    for (JobRequest job : jobs) {
      StoragePath output = real(job.output(), job);
      if (outputs.put(output, job) != null) {
        throw new SettingsException(
            "Two jobs would both write " + output + "; give one of them another output.");
      }
      outputs.put(Destination.staged(output), job);
      anyExists |= output.exists() || Destination.staged(output).exists();
    }
    Map<StoragePath, JobRequest> inputs = new HashMap<>();
    for (JobRequest job : jobs) {
      for (StoragePath place : placesOf(job, anyExists && jobs.size() > 1)) {
        inputs.put(real(place), job);
        StoragePath parent = place.absolute().parent();
        for (StoragePath input :
            parent == null ? List.of(real(place)) : List.of(real(place), real(parent))) {
          holderOf(input, outputs, job)
              .ifPresent(other -> refuse(other, "would replace the input", job));
        }
      }
    }
    outputs.forEach(
        (output, job) ->
            holderOf(output, inputs, job)
                .ifPresent(other -> refuse(job, "lies inside the input", other)));
  }

  /** Another job with a place that is, or holds, a path. Each job checks itself when it runs. */
  private static Optional<JobRequest> holderOf(
      StoragePath path, Map<StoragePath, JobRequest> places, JobRequest own) {
    return Stream.iterate(path, Objects::nonNull, StoragePath::parent)
        .map(places::get)
        .filter(job -> job != null && !job.equals(own))
        .findFirst();
  }

  private static void refuse(JobRequest writer, String relation, JobRequest reader) {
    throw new SettingsException(
        "The output "
            + writer.output()
            + " "
            + relation
            + " "
            + reader.input()
            + " of the same batch; choose another folder for the outputs.");
  }

  /** Only opening an input shows the further files that it is read from. */
  private static List<StoragePath> placesOf(JobRequest job, boolean opens) {
    List<StoragePath> places = new ArrayList<>();
    job.settings().getAll(Options.LABELS).forEach(mask -> places.add(StoragePath.of(mask.file())));
    FlatField.filesIn(job.settings()).values().forEach(file -> places.add(StoragePath.of(file)));
    if (job.input().isSample()) {
      return places;
    }
    try {
      places.add(Storage.at(job.input(), job.settings()));
      if (opens) {
        // Placed tiles are read from the same files, and need no overlaps to be matched.
        boolean stitches = job.settings().get(Options.MOSAIC).equals(Optional.of(Mosaic.STITCH));
        Settings quick =
            stitches ? job.settings().with(Options.MOSAIC, Mosaic.PLACE) : job.settings();
        try (Dataset dataset = Inputs.open(job.input(), quick)) {
          places.addAll(InputGuard.placesOf(dataset));
          InputGuard.forEachFile(
              dataset,
              file -> {
                if (Files.isSymbolicLink(file)) {
                  places.add(StoragePath.of(file));
                }
              });
        }
      }
    } catch (ZigguratException _) {
      // That job fails by itself, and says why.
    }
    return places;
  }

  /**
   * Refuses a folder for outputs that is an image, as happens when the user leaves the output out.
   */
  public static void requireNoImage(Location folder, List<JobRequest> jobs) {
    JobRequest first = jobs.getFirst();
    StoragePath path = real(folder, first);
    boolean isStore = STORE_MARKERS.stream().anyMatch(name -> path.resolve(name).exists());
    if (isStore || (!folder.isUrl() && isFolderOfSlices(path, jobs))) {
      throw new SettingsException(
          "With several inputs the last path is the folder for their outputs, but "
              + folder
              + " is an image; name a new folder.");
    }
  }

  /** A folder of inputs, or of earlier outputs, may read as slices too, and is no image. */
  private static boolean isFolderOfSlices(StoragePath folder, List<JobRequest> jobs) {
    if (!folder.isDirectory()
        || jobs.stream()
            .filter(job -> job.input().localPath().isPresent())
            .anyMatch(job -> real(job.input(), job).startsWith(folder))) {
      return false;
    }
    try (Dataset dataset = InputFormats.open(folder, Settings.DEFAULTS)) {
      List<StoragePath> slices = new ArrayList<>();
      InputGuard.forEachFile(dataset, slice -> slices.add(StoragePath.of(slice)));
      for (StoragePath slice : slices) {
        if (FinishedOutput.ifSound(slice).isPresent()
            || slice.resolveSibling("ziggurat.json").exists()) {
          return false;
        }
      }
      return slices.size() > 1;
    } catch (ZigguratException | IOException _) {
      return false;
    }
  }

  private static StoragePath real(Location location, JobRequest job) {
    return real(Storage.at(location, job.settings()));
  }

  private static StoragePath real(StoragePath path) {
    try {
      return path.realPath();
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }
}
