package org.ziggurat.format.tiff;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.MissingMemberException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.ome.OmeDocument;
import org.ziggurat.format.ome.OmeImage;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.storage.StoragePath;

/** Finds the files of an OME-TIFF set, by name and by UUID, never outside the document's folder. */
final class OmeFiles {
  /** A file of the set, with the UUID from its first page. */
  private record Member(String uuid, List<Page> pages) {}

  private final StoragePath document;
  private final String documentUuid;
  private final @Nullable TiffFile host;
  private final Set<String> names = new HashSet<>();
  private final Map<StoragePath, Member> members = new LinkedHashMap<>();
  private final Map<List<String>, Member> resolved = new HashMap<>();
  private @Nullable Map<String, StoragePath> siblingsByUuid;

  /** The names under which the document's own UUID is listed. */
  private final Set<String> ownNames = new HashSet<>();

  /**
   * The set that a document describes.
   *
   * @param host the TIFF that holds the document, unless that is a companion file
   */
  OmeFiles(OmeDocument ome, StoragePath document, @Nullable TiffFile host) {
    this.document = document;
    this.host = host;
    documentUuid = ome.uuid();
    for (OmeImage image : ome.images()) {
      for (OmeImage.TiffData entry : image.tiffData()) {
        names.add(entry.fileName());
        if (!documentUuid.isEmpty() && entry.uuid().equals(documentUuid)) {
          ownNames.add(entry.fileName());
        }
      }
    }
  }

  /**
   * The path of a file that a document names. If that would leave the document's folder, only its
   * last part is used.
   */
  static StoragePath beside(StoragePath document, String name) {
    String portable = name.replace('\\', '/');
    if (portable.startsWith("/") || portable.contains("../") || portable.contains(":/")) {
      portable = portable.substring(portable.lastIndexOf('/') + 1);
    }
    try {
      return document.resolveSibling(portable);
    } catch (InvalidPathException e) {
      throw ZigguratException.damaged(document, "it names a file that cannot exist", e);
    }
  }

  static ZigguratException missing(StoragePath document, String name) {
    return new MissingMemberException(document, name);
  }

  /** Whether the document names more than one file. */
  boolean spansFiles() {
    return names.size() > 1;
  }

  /** The pages of the file that a {@code TiffData} element refers to. */
  List<Page> pages(OmeImage.TiffData entry) {
    List<String> key = List.of(entry.fileName(), entry.uuid());
    return resolved.computeIfAbsent(key, _ -> find(entry.fileName(), entry.uuid())).pages;
  }

  /** The pages of each file that has been opened. */
  List<List<Page>> used() {
    return members.values().stream().map(Member::pages).toList();
  }

  private Member find(String name, String uuid) {
    if (host != null && isHost(name, uuid)) {
      return member(document);
    }
    StoragePath named = beside(document, name);
    boolean exists = !name.isEmpty() && named.isRegularFile();
    if (exists) {
      String actual = member(named).uuid;
      // Some writers copy one document, with its UUID, into every file.
      if (uuid.isEmpty()
          || actual.isEmpty()
          || actual.equals(uuid)
          || actual.equals(documentUuid)) {
        return member(named);
      }
    }
    StoragePath renamed = uuid.isEmpty() ? null : siblings().get(uuid);
    if (renamed != null) {
      return member(renamed);
    }
    if (exists) {
      throw new ZigguratException(
          named + " belongs to another set than " + document + "; put the right file there.");
    }
    throw missing(document, name.isEmpty() ? "the file " + uuid : name);
  }

  /** Whether a reference means the document's own file, whose name may since have changed. */
  private boolean isHost(String name, String uuid) {
    if (name.isEmpty()) {
      return uuid.isEmpty() || uuid.equals(documentUuid);
    }
    String ownName = document.fileName();
    if (names.contains(ownName)) {
      return name.equals(ownName);
    }
    return ownNames.isEmpty()
        ? names.size() == 1
            && (documentUuid.isEmpty() || !beside(document, name).exists(LinkOption.NOFOLLOW_LINKS))
        : ownNames.size() == 1 && ownNames.contains(name);
  }

  private Member member(StoragePath path) {
    return members.computeIfAbsent(path, this::read);
  }

  private Member read(StoragePath path) {
    if (host != null && path.equals(document)) {
      return new Member(documentUuid, host.pages());
    }
    try (TiffFile file = TiffFile.open(path)) {
      return new Member(uuidOf(file), file.pages());
    }
  }

  private static String uuidOf(TiffFile file) {
    return OmeXml.uuidIn(file.first().head(OmeTiff.description(file.first())));
  }

  private Map<String, StoragePath> siblings() {
    if (siblingsByUuid == null) {
      siblingsByUuid = new HashMap<>();
      StoragePath folder = requireNonNull(document.parent());
      try {
        for (StoragePath sibling : document.resolveSibling("").entries()) {
          if (sibling.fileName().matches("(?s).*\\.((?i:tiff?)|btf|tf2|tf8)")) {
            siblingsByUuid.put(uuidOrNothing(sibling), sibling);
          }
        }
      } catch (IOException e) {
        throw ZigguratException.unreadable(folder, e);
      }
    }
    return siblingsByUuid;
  }

  /** Empty for an unreadable file, which may have nothing to do with the set. */
  private static String uuidOrNothing(StoragePath path) {
    if (!path.isRegularFile()) {
      return "";
    }
    try (TiffFile file = TiffFile.open(path)) {
      return uuidOf(file);
    } catch (ZigguratException _) {
      return "";
    }
  }
}
