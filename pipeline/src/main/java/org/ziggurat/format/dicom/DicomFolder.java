package org.ziggurat.format.dicom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/**
 * The DICOM files in a local folder. They are known by their first bytes, since their names often
 * have no ending.
 */
final class DicomFolder {
  private static final String INDEX = "DICOMDIR";
  private static final Set<String> OWN_ENDINGS = Set.of("dcm", "dicom");

  /** A search gives up once it has opened this many more other files than DICOM ones. */
  private static final int MOST_STRANGERS = 200;

  private final List<StoragePath> files = new ArrayList<>();
  private final List<Path> subfolders = new ArrayList<>();
  private final Set<Path> listed = new HashSet<>();
  private int recognised;
  private int otherImages;
  private int strangers;

  private DicomFolder() {}

  /** The files at the top of a folder. */
  static DicomFolder top(Path folder) throws IOException {
    DicomFolder found = new DicomFolder();
    found.list(folder, false);
    return found;
  }

  /**
   * A folder that is best taken as DICOM: one where those files outnumber other images, a disc with
   * its index, or one whose subfolders hold a single study and no other image.
   */
  static Optional<DicomFolder> asInput(Path folder) throws IOException {
    DicomFolder found = new DicomFolder();
    boolean hasIndex = Files.isRegularFile(folder.resolve(INDEX));
    found.list(folder, !hasIndex);
    if (!hasIndex && found.recognised > 0) {
      return Optional.of(found).filter(_ -> found.recognised > found.otherImages);
    }
    for (int depth = 0; depth < Limits.DEPTH && !found.subfolders.isEmpty(); depth++) {
      List<Path> level = List.copyOf(found.subfolders);
      found.subfolders.clear();
      for (Path subfolder : level) {
        if (!hasIndex && (found.otherImages > 0 || found.isMostlyStrange())) {
          return Optional.empty();
        }
        try {
          found.list(subfolder, !hasIndex);
        } catch (IOException e) {
          if (hasIndex) {
            throw ZigguratException.unreadable(subfolder, e);
          }
          return Optional.empty();
        }
      }
    }
    boolean isOne = hasIndex || (found.otherImages == 0 && found.isOneStudy());
    return Optional.of(found).filter(_ -> isOne && found.recognised > 0);
  }

  private void list(Path folder, boolean mayGiveUp) throws IOException {
    if (!listed.add(folder.toRealPath())) {
      return; // A link has led back to it.
    }
    List<Path> candidates = new ArrayList<>();
    for (Path entry : Folders.list(folder)) {
      String name = String.valueOf(entry.getFileName());
      String ending = FileNames.ending(name);
      if (FolderEntries.isIgnored(name) || Folders.isDesktopFile(name) || ending.equals("xml")) {
        continue;
      }
      if (!OWN_ENDINGS.contains(ending) && !FileNames.stem(name).equals(name)) {
        otherImages++;
      } else {
        candidates.add(entry);
      }
    }
    Collections.sort(candidates);
    for (Path entry : candidates) {
      if (mayGiveUp && recognised == 0 && isMostlyStrange()) {
        return;
      }
      if (Files.isDirectory(entry)) {
        subfolders.add(entry);
      } else {
        look(entry);
      }
      Limits.checkPieces(folder, files.size());
    }
  }

  /** A file that may be a lost slice is kept, so that reading it reports the reason. */
  private void look(Path file) {
    boolean isDicom = false;
    boolean isSuspect = OWN_ENDINGS.contains(FileNames.ending(String.valueOf(file.getFileName())));
    try {
      isDicom = DicomParser.recognises(Probe.of(file).head());
    } catch (IOException _) {
      isSuspect = true;
    } catch (ZigguratException _) {
      isSuspect = false; // A pipe or a device.
    }
    if (isDicom || isSuspect) {
      files.add(StoragePath.of(file));
    }
    recognised += isDicom ? 1 : 0;
    strangers += isDicom ? 0 : 1;
  }

  private boolean isMostlyStrange() {
    return strangers > recognised + MOST_STRANGERS || subfolders.size() > Limits.NODES;
  }

  private boolean isOneStudy() {
    try {
      return files.stream()
              .map(file -> DicomParser.identify(file).text(DicomTag.STUDY_UID))
              .filter(study -> !study.isEmpty())
              .distinct()
              .limit(2)
              .count()
          < 2;
    } catch (ZigguratException _) {
      return true; // Reading the files will report it.
    }
  }

  /** In the order of their paths. */
  List<StoragePath> files() {
    return files;
  }

  /** Tells what was passed over, without names, which may be patients'. */
  void noteOthers(DatasetBuilder builder) {
    int others = otherImages + strangers - (files.size() - recognised);
    if (others > 0) {
      builder.note("Left out, as they are not DICOM: " + others + " of the folder's entries.");
    }
    if (!subfolders.isEmpty()) {
      builder.note("Subfolders are not searched; open each by itself.");
    }
  }
}
