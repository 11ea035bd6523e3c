package org.ziggurat.format.slices;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.storage.StoragePath;

/**
 * An image that is joined from slices, and knows which files those are.
 *
 * @param grid how many files there are along t, c and z
 * @param names relative to the folder, with z fastest; null for a slice that reads as zeros
 */
public record SliceStack(Source joined, Path folder, Coords grid, List<@Nullable String> names)
    implements Source {
  @Override
  public ImageInfo info() {
    return joined.info();
  }

  @Override
  public Layout layout() {
    return joined.layout();
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return joined.newReader(meter);
  }

  @Override
  public List<Source> reductions() {
    return joined.reductions();
  }

  @Override
  public boolean isAcquired(Box region) {
    for (Coords index : region.cells(info().shape().floorDiv(grid)).positions()) {
      if (names.get((int) grid.indexOf(index)) != null) {
        return true;
      }
    }
    return false;
  }

  @Override
  public List<VoxelFiles> files(Box region) {
    Map<String, List<String>> bySubfolder = new TreeMap<>();
    for (Coords index : region.cells(info().shape().floorDiv(grid)).positions()) {
      String name = names.get((int) grid.indexOf(index));
      if (name != null) {
        int start = name.indexOf('/') + 1;
        bySubfolder
            .computeIfAbsent(name.substring(0, start), _ -> new ArrayList<>())
            .add(name.substring(start));
      }
    }
    List<VoxelFiles> files = new ArrayList<>();
    bySubfolder.forEach(
        (sub, keys) ->
            files.add(
                new VoxelFiles(StoragePath.of(folder.resolve(sub)), keys::stream, false, sub)));
    return files;
  }
}
