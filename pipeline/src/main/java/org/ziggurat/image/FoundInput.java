package org.ziggurat.image;

import java.nio.file.Path;
import java.util.List;

/**
 * One input among the files of a folder.
 *
 * @param path the file or folder to open
 * @param members the files that it is read from, where a folder stands for all that it holds
 */
public record FoundInput(Path path, List<Path> members, Condition condition) {
  /** What opening it gives now. No voxel has been read. */
  public enum Condition {
    OPENS,
    /** It opens only with {@code --fill-gaps}. */
    LACKS_PARTS,
    /** It does not open, so it may have members that are not listed. */
    UNREADABLE
  }

  public FoundInput {
    members = List.copyOf(members);
  }
}
