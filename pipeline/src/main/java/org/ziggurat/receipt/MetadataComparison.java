package org.ziggurat.receipt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.JsonValue;

/**
 * How an output's metadata differs from what its receipt says was written.
 *
 * @param damage clauses on the documents that are missing or malformed
 * @param changes the members that have other values, each with its file
 * @param additions what someone has added, each as a member and its file
 * @param displayChanges the files whose display ranges or colours someone has changed
 */
public record MetadataComparison(
    List<String> damage,
    List<String> changes,
    List<String> additions,
    List<String> displayChanges) {
  /** An output's documents, by their keys. */
  public interface Documents {
    /** As {@link ReceiptDraft#addMetadata} takes it; nothing if it is missing. */
    Optional<Object> read(String key) throws IOException;

    /** Where a user finds it. */
    StoragePath locate(String key);
  }

  /** A clause on the first thing that is not as it was written, if there is one. */
  public Optional<String> firstFault() {
    return Stream.concat(
            damage.stream(),
            changes.stream().map(member -> "the metadata " + member + " has changed"))
        .findFirst();
  }

  public static MetadataComparison empty() {
    return new MetadataComparison(
        new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /**
   * Reads every document that a receipt's {@code files} list.
   *
   * @param comparesValues false where only the names of the members are known
   */
  public void add(JsonValue files, Documents documents, boolean comparesValues) throws IOException {
    List<Inventory.Group> groups = Inventory.fromJson(files).groups();
    for (int number = 0; number < groups.size(); number++) {
      Inventory.Group group = groups.get(number);
      for (int pattern = 0; pattern < group.metadata().size(); pattern++) {
        JsonValue json =
            files.get(number).get("metadata").get(group.metadata().get(pattern).toString());
        if (json.get("checksum").isPresent()) {
          compare(group, pattern, MetadataChecksums.fromJson(json), documents, comparesValues);
        }
      }
    }
  }

  private void compare(
      Inventory.Group group,
      int pattern,
      MetadataChecksums written,
      Documents documents,
      boolean comparesValues)
      throws IOException {
    MetadataChecksums found = new MetadataChecksums();
    long count = group.documents(pattern);
    int earlier = damage.size();
    for (long number = 0; number < count && damage.size() - earlier < 100; number++) {
      String key = group.key(pattern, number);
      StoragePath file = documents.locate(key);
      Optional<Object> document = documents.read(key);
      if (document.isEmpty()) {
        damage.add(file + " is missing");

        continue;
      }
      try {
        MetadataMembers members = new MetadataMembers(document.get(), file, written);
        found.add(number, members);
        members.additions.forEach(member -> additions.add(member + " in " + file));
      } catch (ZigguratException _) {
        damage.add(file + " is malformed");
      }
    }
    List<String> changed = written.membersChangedIn(found);
    if (comparesValues && damage.size() == earlier && !changed.isEmpty()) {
      OptionalLong only = written.documentChangedIn(found, count);
      String where =
          documents.locate(group.key(pattern, only.orElse(0)))
              + (only.isPresent() ? "" : " or the files like it");
      changed.stream()
          .filter(member -> !MetadataMembers.isDisplaySetting(member))
          .findFirst()
          .ifPresentOrElse(
              member -> changes.add(member + " in " + where), () -> displayChanges.add(where));
    }
  }
}
