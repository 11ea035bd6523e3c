package org.ziggurat.format.bdv.read;

import java.util.List;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.n5.read.N5Node;
import org.ziggurat.storage.StoragePath;

/** Volumes at {@code setup0/timepoint0/s0}. */
record N5Views(StoragePath folder, N5Node root) implements Views {
  static N5Views open(StoragePath folder) {
    return new N5Views(folder, N5Node.open(folder));
  }

  /** Whether the container has this layout at all. */
  boolean isBigDataViewer() {
    return !root.isDataset() && setups().stream().anyMatch(setup -> !timePoints(setup).isEmpty());
  }

  @Override
  public String format() {
    return "N5";
  }

  @Override
  public List<StoragePath> files() {
    return List.of(folder);
  }

  @Override
  public List<Integer> setups() {
    return Views.idsIn(MetadataFolders.folders(root.store()), "setup");
  }

  @Override
  public List<Integer> timePoints(int setup) {
    return Views.idsIn(MetadataFolders.folders(root.store().folder("setup" + setup)), "timepoint");
  }

  @Override
  public List<List<Double>> factors(int setup) {
    return N5Node.open(root.store().folder("setup" + setup))
        .attributes()
        .get("downsamplingFactors")
        .items()
        .stream()
        .map(
            level ->
                List.of(level.get(0).asDouble(), level.get(1).asDouble(), level.get(2).asDouble()))
        .toList();
  }

  @Override
  public ChunkedArray volume(int setup, int timePoint, int level) {
    return root.dataset("setup" + setup + "/timepoint" + timePoint + "/s" + level).array();
  }
}
