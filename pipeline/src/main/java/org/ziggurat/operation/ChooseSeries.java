package org.ziggurat.operation;

import java.util.ArrayList;
import java.util.List;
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
    Optional<Plate> plate =
        indices.size() == 1
            ? Optional.empty()
            : dataset.plate().map(whole -> choose(whole, indices));
    return dataset
        .withSeries(indices.stream().map(dataset.series()::get).toList())
        .withPlate(plate);
  }

  private static Plate choose(Plate plate, List<Integer> indices) {
    List<Plate.Well> wells = new ArrayList<>();
    for (Plate.Well well : plate.wells()) {
      List<Integer> fields = renumber(well.fields(), indices);
      if (!fields.isEmpty()) {
        wells.add(new Plate.Well(well.row(), well.column(), fields));
      }
    }
    List<Plate.Acquisition> rounds =
        plate.acquisitions().stream()
            .map(round -> round.withFields(renumber(round.fields(), indices)))
            .toList();
    return new Plate(plate.name(), plate.rows(), plate.columns(), wells, rounds);
  }

  private static List<Integer> renumber(List<Integer> fields, List<Integer> indices) {
    return fields.stream().map(indices::indexOf).filter(index -> index >= 0).toList();
  }
}
