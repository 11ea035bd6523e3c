package org.ziggurat.convert.verify;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.zarr.copy.AttachmentCopy;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.Dataset;
import org.ziggurat.progress.JobControl;
import org.ziggurat.storage.StoragePath;

/**
 * Compares the tables and the like of a source with those of an output. It goes by the source, so
 * it also finds those that a conversion never copied, and that no receipt lists.
 */
record AttachmentCheck(StoragePath output, Dataset source, Dataset stored) {
  /**
   * Checks them all.
   *
   * @param mayLack whether the plan has just said that some are left out
   * @return sentences on what could not be compared
   * @throws ZigguratException if the output lacks one, or has it with other content
   */
  List<String> run(boolean mayLack, JobControl control) {
    Set<String> notes = new LinkedHashSet<>();
    Map<String, Set<Map.Entry<String, Long>>> found = new HashMap<>();
    List<Attachment> copies = source.attachments().isEmpty() ? List.of() : stored.attachments();
    ZarrVersion zarr =
        copies.isEmpty() || output.isRegularFile() || output.resolve("zarr.json").exists()
            ? ZarrVersion.V3
            : ZarrVersion.V2;
    for (Attachment copy : copies) {
      Set<Map.Entry<String, Long>> sums = found.computeIfAbsent(copy.name(), _ -> new HashSet<>());
      if (AttachmentCopy.isPossible(copy)) {
        sums.addAll(new AttachmentCopy(copy, "", zarr).checksums(control::checkpoint).entrySet());
      }
    }
    for (Attachment wanted : source.attachments()) {
      Set<Map.Entry<String, Long>> sums = found.get(wanted.name());
      Optional<String> lacking;
      if (sums == null) {
        lacking = Optional.of(wanted.folder().toString());
      } else if (AttachmentCopy.isPossible(wanted) && output.canList()) {
        lacking =
            new AttachmentCopy(wanted, "", zarr)
                .checksums(control::checkpoint).entrySet().stream()
                    .filter(folder -> !sums.contains(folder))
                    .map(folder -> StoragePath.of(wanted.folder()).locate(folder.getKey()))
                    .findFirst();
      } else {
        notes.add(
            "A web server does not list files, so the "
                + wanted.name()
                + " are not compared with the source's.");
        continue;
      }
      if (lacking.isPresent() && !mayLack) {
        throw new ZigguratException(
            output
                + " has the voxels of its source, but no copy of "
                + lacking.get()
                + " as it is now; keep the source, or convert it again to OME-Zarr.");
      }
      lacking.ifPresent(_ -> notes.add("It lacks some of its source's " + wanted.name() + "."));
    }
    return List.copyOf(notes);
  }
}
