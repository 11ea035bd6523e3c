package org.ziggurat.format.n5.write;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.Companion;
import org.ziggurat.format.bdv.write.Setups;
import org.ziggurat.format.bdv.write.SpimXml;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.json.Json;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.store.Store;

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
    store.putWhole(Companion.KEY, SpimXml.of(setups, "n5", containerName));
  }

  @Override
  public Map<String, @Nullable Object> rootAttributes() {
    return Json.object();
  }
}
