package org.ziggurat.format.fluoview;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.storage.StoragePath;

/**
 * The files of one acquisition.
 *
 * @param members by their names in lower case
 * @param stored what they are on the disk or the server
 */
record FluoViewSet(
    StoragePath file,
    FluoViewSettings main,
    Map<String, StoragePath> members,
    List<StoragePath> stored) {
  /** An OIB names its streams by number, and lists their real names. Nothing if it has no list. */
  static Optional<FluoViewSet> ofOib(StoragePath file) {
    Map<String, FileRuns> streams = CompoundFile.streams(file);
    FileRuns list = streams.get("OibInfo.txt");
    if (list == null) {
      return Optional.empty();
    }
    Map<String, String> names =
        FluoViewSettings.read(list.named("OibInfo.txt")).section("OibSaveInfo");
    if (!names.getOrDefault("Compression", "None").equalsIgnoreCase("None")) {
      throw new UnreadVariantException(file, "an OIB with compressed streams");
    }
    Map<String, StoragePath> members = new TreeMap<>();
    for (Map.Entry<String, String> each : names.entrySet()) {
      FileRuns stream = streams.get(each.getKey());
      if (stream != null) {
        String name =
            each.getValue().substring(each.getValue().replace('\\', '/').lastIndexOf('/') + 1);
        if (members.put(name.toLowerCase(Locale.ROOT), stream.named(name)) != null
            && FluoViewPlane.of(name).isPresent()) {
          throw new UnreadVariantException(file, "an OIB of several acquisitions");
        }
      }
    }
    FileRuns main = streams.get(names.getOrDefault("MainFileName", ""));
    if (main == null) {
      throw ZigguratException.damaged(file, "its settings are missing");
    }
    return Optional.of(
        new FluoViewSet(file, FluoViewSettings.read(main.named("")), members, List.of(file)));
  }

  /** The folder has the OIF's name and {@code .files}, or kept the name that the OIF once had. */
  static FluoViewSet ofOif(StoragePath file) throws IOException {
    FluoViewSettings main = FluoViewSettings.read(file);
    StoragePath folder = file.resolveSibling(file.fileName() + ".files");
    String stated = main.text("ProfileSaveInfo", "PtyFileNameS").split("\\\\", -1)[0];
    if (!folder.isDirectory()
        && stated.matches("[^/:*?\"<>|]+\\.oif\\.files")
        && file.resolveSibling(stated).isDirectory()) {
      folder = file.resolveSibling(stated);
    }
    if (!folder.isDirectory()) {
      throw new ZigguratException(
          file
              + " holds only settings; put the folder "
              + folder.fileName()
              + ", which has its planes, beside it.");
    }
    Map<String, StoragePath> members = new TreeMap<>();
    folder
        .entries()
        .forEach(entry -> members.put(entry.fileName().toLowerCase(Locale.ROOT), entry));
    List<StoragePath> stored = new ArrayList<>(List.of(file, folder));
    members.values().stream()
        .filter(each -> FluoViewPlane.of(each.fileName()).isPresent())
        .forEach(stored::add);
    return new FluoViewSet(file, main, members, stored);
  }

  /** The settings in a member; none if it is absent. */
  FluoViewSettings settings(String name) {
    StoragePath member = members.get(name.toLowerCase(Locale.ROOT));
    return member == null ? FluoViewSettings.NONE : FluoViewSettings.read(member);
  }

  /** The number by which the settings know the axis with a letter; -1 if they have none. */
  int axisNumber(String letter) {
    return IntStream.range(0, 16)
        .filter(n -> main.text("Axis " + n + " Parameters Common", "AxisCode").equals(letter))
        .findFirst()
        .orElse(-1);
  }

  /** The main settings' section for an axis. */
  String axisSection(String letter) {
    return "Axis " + axisNumber(letter) + " Parameters Common";
  }
}
