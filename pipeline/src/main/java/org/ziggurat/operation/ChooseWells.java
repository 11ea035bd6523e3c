package org.ziggurat.operation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.WellName;
import org.ziggurat.settings.Wells;

/** Keeps the images in some of a plate's wells, in their order. The result is still a plate. */
public record ChooseWells(Wells chosen) implements Operation {
  @Override
  public Dataset apply(Dataset dataset) {
    Plate plate =
        dataset
            .plate()
            .orElseThrow(
                () ->
                    new SettingsException(
                        "--wells needs a plate, but the input is none; choose images with --series,"
                            + " or mark the well in a folder's names with {well} in --pattern."));
    chosen.requireOn(plate.wells().stream().map(well -> WellName.of(plate, well)).toList());
    List<Integer> kept = chosen.seriesOf(plate);
    Map<Integer, Integer> places = new HashMap<>();
    kept.forEach(series -> places.put(series, places.size()));
    return dataset
        .withSeries(kept.stream().map(dataset.series()::get).toList())
        .withPlate(Optional.of(plate.renumbered(places)));
  }
}
