package org.ziggurat.receipt;

import static org.ziggurat.util.json.Json.object;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.util.json.JsonValue;

/**
 * The checksums of all the documents that one pattern of an {@link Inventory} stands for: one for
 * each member, which names what has changed, and one over the documents, which names where.
 */
final class MetadataChecksums {
  private final Map<String, Integer> members = new LinkedHashMap<>();
  private final Map<String, Integer> lengths = new LinkedHashMap<>();
  private Checksum documents = Checksum.EMPTY;

  static MetadataChecksums fromJson(JsonValue json) {
    MetadataChecksums read = new MetadataChecksums();
    JsonValue checksum = json.get("checksum");
    read.documents =
        Checksum.parse(checksum.asText()).orElseThrow(() -> checksum.isNot("a checksum"));
    for (String member : json.get("members").keys()) {
      read.members.put(member, (int) json.get("members").get(member).asLong());
    }
    for (String member : json.get("lengths").keys()) {
      read.lengths.put(member, (int) json.get("lengths").get(member).asLong());
    }
    return read;
  }

  Object toJson() {
    return object("checksum", documents.toString(), "members", members, "lengths", lengths);
  }

  synchronized void add(long number, MetadataMembers document) {
    // Weighted by the document's number, so that two documents cannot swap a value unnoticed.
    document.checksums.forEach(
        (member, sum) -> members.merge(member, sum * (int) (2 * number + 1), Integer::sum));
    document.lengths.forEach((member, length) -> lengths.merge(member, length, Math::max));
    documents = documents.plus(Checksum.ofChunk(number, document.checksum()));
  }

  boolean has(String member) {
    return members.containsKey(member);
  }

  int length(String member) {
    return lengths.getOrDefault(member, 1);
  }

  /** The members whose checksum is different or missing in {@code found}. */
  List<String> membersChangedIn(MetadataChecksums found) {
    return members.keySet().stream()
        .filter(member -> !Objects.equals(members.get(member), found.members.get(member)))
        .toList();
  }

  /** The number of the changed document, if exactly one of {@code count} has changed. */
  OptionalLong documentChangedIn(MetadataChecksums found, long count) {
    return count == 1 ? OptionalLong.of(0) : found.documents.onlyDifference(documents, count);
  }
}
