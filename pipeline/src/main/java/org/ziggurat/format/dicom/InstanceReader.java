package org.ziggurat.format.dicom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.storage.StoragePath;

/** Reads the headers of an input's files, and deals with those that are damaged or are copies. */
final class InstanceReader {
  private final DatasetBuilder builder;
  private final boolean fillsGaps;
  private final List<DicomInstance> instances = new ArrayList<>();
  private final Map<List<Object>, DicomInstance> byIdentity = new HashMap<>();
  private int copies;
  private int withoutPixels;
  private int unreadable;

  InstanceReader(DatasetBuilder builder, boolean fillsGaps) {
    this.builder = builder;
    this.fillsGaps = fillsGaps;
  }

  /** The images among some files. */
  List<DicomInstance> readAll(List<StoragePath> files) {
    files.forEach(this::add);
    note("Left out, as they hold no pixels", withoutPixels);
    note("Left out, as they are exact copies of others", copies);
    note("Left out, as they cannot be read", unreadable);
    return instances;
  }

  /** A file, and after it those in its folder that belong to the same series. */
  List<DicomInstance> readSeries(StoragePath file) throws IOException {
    DicomInstance named =
        DicomInstance.read(file)
            .orElseThrow(
                () ->
                    new ZigguratException(
                        file
                            + " is DICOM that holds no image, such as a report or a plan; choose"
                            + " another input."));
    keep(named);
    if (named.header().text(DicomTag.SERIES_UID).isEmpty() || standsAlone(named)) {
      return instances;
    }
    if (file.localPath().isEmpty()) {
      builder.note("On a server, other files of the series are not looked for.");
      return instances;
    }
    List<StoragePath> others = new ArrayList<>();
    int unknown = 0;
    Path folder = Objects.requireNonNull(file.onDisk().toAbsolutePath().getParent());
    for (StoragePath found : DicomFolder.top(folder).files()) {
      StoragePath other =
          StoragePath.of(file.onDisk().resolveSibling(found.onDisk().getFileName()));
      try {
        // On a disk that ignores case, the file may have been named in another.
        if (DicomInstance.seriesOf(DicomParser.identify(other))
                .equals(DicomInstance.seriesOf(named.header()))
            && !Files.isSameFile(other.onDisk(), file.onDisk())) {
          others.add(other);
        }
      } catch (ZigguratException _) {
        unknown++;
      }
    }
    note("Beside it, too damaged to tell whether they belong to its series", unknown);
    return readAll(others);
  }

  private static boolean standsAlone(DicomInstance file) {
    return !file.isTiled()
        && !file.hasFrameGroups()
        && !file.header().has(DicomTag.CONCATENATION_UID)
        && !new StackSlice(file, 0, file.header(), 0).joinsOthers();
  }

  private void add(StoragePath file) {
    try {
      DicomInstance.read(file).ifPresentOrElse(this::keep, () -> withoutPixels++);
    } catch (ZigguratException e) {
      if (!fillsGaps) {
        throw e;
      }
      unreadable++;
    }
  }

  private void keep(DicomInstance instance) {
    DicomInstance twin = byIdentity.putIfAbsent(identityOf(instance), instance);
    if (twin != null && haveSameBytes(twin.path(), instance.path())) {
      copies++;
    } else {
      instances.add(instance);
    }
  }

  /** What two versions of one instance share. Anonymisers may give all slices the same UID. */
  static List<Object> identityOf(DicomInstance instance) {
    DicomItem header = instance.header();
    return List.of(
        DicomInstance.seriesOf(header),
        header.text(DicomTag.INSTANCE_UID),
        header.number(DicomTag.INSTANCE_NUMBER),
        header.number(DicomTag.TEMPORAL_POSITION, DicomTag.ACQUISITION_NUMBER),
        header.number(DicomTag.ECHO_TIME),
        header.number(DicomTag.SLICE_LOCATION),
        header.text(DicomTag.ACQUISITION_TIME),
        Arrays.toString(header.numbers(DicomTag.POSITION)),
        instance.firstFrame());
  }

  private static boolean haveSameBytes(StoragePath first, StoragePath second) {
    try {
      return Files.mismatch(first.onDisk(), second.onDisk()) < 0;
    } catch (IOException e) {
      throw ZigguratException.unreadable(second, e);
    }
  }

  private void note(String what, int count) {
    if (count > 0) {
      builder.note(what + ": " + count + (count == 1 ? " file." : " files."));
    }
  }
}
