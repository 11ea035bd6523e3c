package org.ziggurat.app.watch;

import java.util.List;
import java.util.OptionalLong;
import org.ziggurat.image.FoundInput;

/**
 * An input that has settled, in one state. Paths are keys of the {@link FolderTree}.
 *
 * @param members the files and whole folders that it is read from
 * @param fingerprint that of the members
 * @param files how many the members are or hold
 */
record ReadyInput(
    String key,
    List<String> members,
    long fingerprint,
    long files,
    FoundInput.Condition condition) {
  /** Whether the last look found it in this state. */
  boolean isCurrentIn(FolderTree tree) {
    return tree.fingerprint(members).equals(OptionalLong.of(fingerprint));
  }

  /** A store opens without its lost chunks, which then read as background. */
  boolean hasLostFilesSince(ReadyInput earlier) {
    return members.equals(earlier.members) && files < earlier.files;
  }

  /** Looks again, and says whether it is still in this state, with no new slice beside it. */
  boolean isStillIn(FolderTree tree) {
    tree.refresh(key);
    members.stream()
        .filter(member -> !member.equals(key) && !member.startsWith(key + "/"))
        .forEach(tree::refresh);
    return tree.isSettled(key) && isCurrentIn(tree);
  }
}
