package org.ziggurat.operation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.settings.Indices;
import org.ziggurat.settings.Options;

/** Keeps some of a dataset's images, in any order. A plate keeps the wells that still hold one. */
public record ChooseSeries(Indices chosen) implements Operation {
  @Override
  public Dataset apply(Dataset dataset) {
    List<Integer> indices = chosen.values();
    chosen.requireBelow(dataset.series().size(), Options.SERIES, "the input");
    Map<Integer, Integer> places = new HashMap<>();
    for (int place = 0; place < indices.size(); place++) {
      places.putIfAbsent(indices.get(place), place);
    }
    Optional<Plate> plate =
        dataset.plate().filter(_ -> indices.size() > 1).map(whole -> whole.renumbered(places));
    return dataset
        .withSeries(indices.stream().map(dataset.series()::get).toList())
        .withPlate(plate);
  }
}
