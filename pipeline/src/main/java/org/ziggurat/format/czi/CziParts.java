package org.ziggurat.format.czi;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.storage.StoragePath;

/**
 * Lists the sub-blocks in all the files of a document. Part 2 of {@code a.czi} is {@code a(2).czi}
 * or {@code a (2).czi}. Separate documents are named like that too, so a part's header must agree.
 */
final class CziParts {
  private final BinaryInput first;
  private final CziHeader header;
  private final Map<Integer, CziPart> parts = new TreeMap<>();
  private final List<SubBlock> blocks = new ArrayList<>();

  private record Found(CziPart part, CziHeader header) {}

  CziParts(BinaryInput first, CziHeader header) {
    this.first = first;
    this.header = header;
    CziPart own = new CziPart(first, header);
    parts.put(0, own);
    if (header.part() != 0 || header.base() != 0) {
      addOwnDirectory(first, header, own);
    } else {
      blocks.addAll(SubBlockDirectory.read(first, header, this::require));
      addUnlistedParts();
    }
    parts.values().forEach(CziPart::seal);
  }

  List<SubBlock> blocks() {
    return blocks;
  }

  Collection<CziPart> all() {
    return parts.values();
  }

  private CziPart require(int number) {
    CziPart part = parts.get(number);
    if (part == null) {
      part =
          find(number)
              .orElseThrow(
                  () ->
                      new ZigguratException(
                          "%s lacks its part %s; copy all of its files into one folder."
                              .formatted(first.path(), sibling("(" + number + ")").fileName())))
              .part();
      parts.put(number, part);
    }
    return part;
  }

  /** A part that the first file's directory does not mention may have a directory of its own. */
  private void addUnlistedParts() {
    for (int number = 1; ; number++) {
      if (!parts.containsKey(number)) {
        Optional<Found> found = find(number);
        if (found.isEmpty()) {
          return;
        }
        CziPart part = found.get().part();
        parts.put(number, part);
        try (BinaryInput file = new BinaryInput(part.path(), ByteOrder.LITTLE_ENDIAN)) {
          addOwnDirectory(file, found.get().header(), part);
        }
      }
    }
  }

  private void addOwnDirectory(BinaryInput file, CziHeader own, CziPart part) {
    Set<Integer> numbers = new HashSet<>();
    blocks.addAll(
        SubBlockDirectory.read(
            file,
            own,
            number -> {
              // Such a directory may call its file 0, or by its number, but cannot list others.
              if (numbers.add(number)
                  && (numbers.size() > 1 || (number != 0 && number != own.part()))) {
                throw new ZigguratException(
                    file.path()
                        + " lists data in other files; open the first file of its document.");
              }
              return part;
            }));
    Limits.checkPieces(first.path(), blocks.size());
  }

  private Optional<Found> find(int number) {
    for (String space : List.of("", " ")) {
      StoragePath path = sibling(space + "(" + number + ")");
      if (path.isRegularFile()) {
        try (BinaryInput file = new BinaryInput(path, ByteOrder.LITTLE_ENDIAN)) {
          CziHeader own = CziHeader.isAt(file, 0) ? CziHeader.read(file, 0) : null;
          if (own != null && own.part() == number && own.document().equals(header.document())) {
            return Optional.of(new Found(new CziPart(file, own), own));
          }
        }
      }
    }
    return Optional.empty();
  }

  private StoragePath sibling(String suffix) {
    String name = first.path().fileName();
    int dot = name.lastIndexOf('.') < 0 ? name.length() : name.lastIndexOf('.');
    return first.path().resolveSibling(name.substring(0, dot) + suffix + name.substring(dot));
  }
}
