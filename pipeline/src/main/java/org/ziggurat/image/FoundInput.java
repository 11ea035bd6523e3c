package org.ziggurat.image;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One input among the files of a folder.
 *
 * @param path the file or folder to open
 * @param members the files that it is read from, where a folder stands for all that it holds
 * @param missing the name of a file for lack of which its set does not open at all
 */
public record FoundInput(
    Path path, List<Path> members, Condition condition, Optional<String> missing) {
  /** What opening it gives now. No voxel has been read. */
  public enum Condition {
    OPENS,
    /** It opens only with {@code --fill-gaps}, or once a missing file has arrived. */
    LACKS_PARTS,
    /** It does not open, so it may have members that are not listed. */
    UNREADABLE
  }

  public FoundInput(Path path, List<Path> members, Condition condition) {
    this(path, members, condition, Optional.empty());
  }

  public FoundInput {
    members = List.copyOf(members);
  }
}
