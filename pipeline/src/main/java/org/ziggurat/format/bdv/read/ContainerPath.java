package org.ziggurat.format.bdv.read;

import static java.util.Objects.requireNonNull;

import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.xml.XmlElement;

/**
 * Finds the file or folder that an XML names. BigDataViewer has written plain paths, and since 2024
 * writes URIs for N5.
 */
final class ContainerPath {
  private static final Pattern FILE_SCHEME =
      Pattern.compile("(?i)^file:(//(localhost)?(?=/))?(/(?=[a-z]:/))?");

  private ContainerPath() {}

  /**
   * The first reading of an element that exists, or else its likeliest one. If an absolute path
   * does not exist, its name is looked for beside the XML.
   */
  static StoragePath of(StoragePath xml, String basePath, XmlElement named) {
    if (named.text().isEmpty()) {
      throw ZigguratException.damaged(xml, "its ImageLoader names no file");
    }
    StoragePath folder = requireNonNull(xml.parent());
    StoragePath base = resolve(folder, withoutScheme(basePath)).orElseThrow(() -> unopenable(xml));
    String stated = withoutScheme(named.text()).replace('\\', '/');
    Set<String> readings = new LinkedHashSet<>();
    if (named.name().equals("n5") && !FILE_SCHEME.matcher(named.text()).find()) {
      readings.add(SidecarXml.decode(stated));
    }
    readings.add(stated);
    // Backslashes and outer spaces usually come from Windows or an editor, but may be part of the
    // name.
    List<StoragePath> places = new ArrayList<>();
    if (!named.exactText().equals(stated) && !FILE_SCHEME.matcher(named.text()).find()) {
      resolve(base, named.exactText()).filter(StoragePath::exists).ifPresent(places::add);
    }
    readings.forEach(path -> resolve(base, path).ifPresent(places::add));
    if (stated.matches("(/|[A-Za-z][A-Za-z0-9]*:).*")) {
      for (String path : readings) {
        String name = path.replaceFirst("/+$", "").replaceFirst(".*/", "");
        resolve(folder, name).ifPresent(places::add);
      }
    }
    if (places.isEmpty()) {
      throw unopenable(xml);
    }
    return places.size() == 1
        ? places.getFirst()
        : places.stream().filter(StoragePath::exists).findFirst().orElse(places.getFirst());
  }

  /** The path of a {@code file:} URI; any other text as it is. */
  private static String withoutScheme(String text) {
    Matcher scheme = FILE_SCHEME.matcher(text);
    return scheme.find() ? SidecarXml.decode(text.substring(scheme.end())) : text;
  }

  private static Optional<StoragePath> resolve(StoragePath folder, String path) {
    try {
      return Optional.of(folder.resolve(path).absolute());
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  private static ZigguratException unopenable(StoragePath xml) {
    return ZigguratException.damaged(xml, "it names a path that this system cannot open");
  }
}
