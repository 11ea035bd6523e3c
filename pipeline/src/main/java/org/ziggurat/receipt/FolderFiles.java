package org.ziggurat.receipt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Pyramid;

/** The files that a conversion may write below one folder, as {@link KeyPattern}s. */
public final class FolderFiles {
  /**
   * Which voxels the files of one pattern hold.
   *
   * @param axes the axis of each of the pattern's ranges, in which a number counts files
   * @param origin the file's index along the other axes
   */
  public record VoxelGrid(Pyramid pyramid, int level, List<Axis> axes, Coords origin) {
    /** The first voxel of the file with these numbers, in its level. */
    public Coords corner(long[] numbers) {
      Coords index = origin;
      for (int i = 0; i < numbers.length; i++) {
        index = index.with(axes.get(i), numbers[i]);
      }
      return index.times(pyramid.levels().get(level).file());
    }
  }

  final String folder;
  final String kind;
  final List<String> voxels = new ArrayList<>();
  final List<String> metadata = new ArrayList<>();
  final List<String> copies = new ArrayList<>();

  /** By the pattern's index in {@link #voxels}. */
  final Map<Integer, VoxelGrid> grids = new HashMap<>();

  /**
   * Starts with no files.
   *
   * @param folder its key, which is empty for the output itself
   * @param kind folders of one kind hold metadata with the same members, and where their files have
   *     the same names too, they share an entry in the receipt
   */
  public FolderFiles(String folder, String kind) {
    this.folder = folder;
    this.kind = kind;
  }

  /** Adds documents in JSON or XML. */
  public FolderFiles metadata(String pattern) {
    metadata.add(pattern);
    return this;
  }

  /** Adds files that are {@linkplain CopiedFiles copied} from the source. Some may be absent. */
  public FolderFiles copies(String pattern) {
    copies.add(pattern);
    return this;
  }

  /** Adds the files of a level. Those that would hold only background need not be written. */
  public FolderFiles voxels(String pattern, VoxelGrid grid) {
    grids.put(voxels.size(), grid);
    return voxels(pattern);
  }

  /** Adds a file that all tasks write into. */
  public FolderFiles voxels(String key) {
    voxels.add(key);
    return this;
  }
}
