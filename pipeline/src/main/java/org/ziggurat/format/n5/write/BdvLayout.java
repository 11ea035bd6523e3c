package org.ziggurat.format.n5.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.bdv.write.Setups;
import org.ziggurat.format.bdv.write.SpimXml;
import org.ziggurat.format.n5.read.N5Node;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.KeyPattern;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.Json;

/**
 * BigDataViewer's layout: {@code setup0/timepoint0/s0} and so on, with XML beside the container.
 */
record BdvLayout(Setups setups, String containerName) implements N5Layout {
  @Override
  public List<Axis> axes(Pyramid pyramid) {
    return Axis.SPATIAL.reversed();
  }

  @Override
  public String path(Pyramid pyramid, int level, Coords position) {
    return "setup"
        + setups.idOf(pyramid, position.c())
        + "/timepoint"
        + position.t()
        + "/s"
        + level;
  }

  @Override
  public Map<String, @Nullable Object> datasetAttributes(Pyramid pyramid, int level) {
    return Json.object("downsamplingFactors", Setups.xyz(pyramid.levels().get(level).factor()));
  }

  @Override
  public List<FolderFiles> files() {
    List<FolderFiles> folders = new ArrayList<>();
    folders.add(new FolderFiles("", "root").metadata(N5Node.ATTRIBUTES).metadata(SidecarXml.KEY));
    for (Setups.Setup setup : setups.all()) {
      Pyramid pyramid = setup.pyramid();
      String times = "timepoint" + KeyPattern.range(setup.timePoints());
      String levels = times + "/s" + KeyPattern.range(pyramid.levels().size());
      FolderFiles files =
          new FolderFiles("setup" + setup.id(), "setup")
              .metadata(N5Node.ATTRIBUTES)
              .metadata(times + "/" + N5Node.ATTRIBUTES)
              .metadata(levels + "/" + N5Node.ATTRIBUTES);
      for (int level = 0; level < pyramid.levels().size(); level++) {
        files.voxels(
            times + "/s" + level + N5Layout.blocks(pyramid.levels().get(level), axes(pyramid)),
            new FolderFiles.VoxelGrid(
                pyramid,
                level,
                List.of(Axis.T, Axis.X, Axis.Y, Axis.Z),
                Coords.ZEROS.with(Axis.C, setup.channel())));
      }
      folders.add(files);
    }
    return folders;
  }

  @Override
  public void describe(Store store) {
    for (Setups.Setup setup : setups.all()) {
      Pyramid pyramid = setup.pyramid();
      String path = "setup" + setup.id();
      List<?> factors = pyramid.levels().stream().map(level -> Setups.xyz(level.factor())).toList();
      N5Layout.writeAttributes(
          store,
          path,
          Json.object(
              "dataType", pyramid.info().type().toString(), "downsamplingFactors", factors));
      Calibration voxel = pyramid.info().calibration();
      List<Double> resolution = axes(pyramid).stream().map(axis -> voxel.get(axis).step()).toList();
      for (long t = 0; t < setup.timePoints(); t++) {
        N5Layout.writeAttributes(
            store,
            path + "/timepoint" + t,
            Json.object("multiScale", true, "resolution", resolution));
      }
    }
    store.putWhole(SidecarXml.KEY, SpimXml.of(setups, "n5", containerName));
  }

  @Override
  public Map<String, @Nullable Object> rootAttributes() {
    return Json.object();
  }
}
