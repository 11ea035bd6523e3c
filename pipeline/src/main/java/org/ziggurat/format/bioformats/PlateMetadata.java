package org.ziggurat.format.bioformats;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.ome.OmePlate;
import org.ziggurat.image.Plate;

/** Finds the plate in Bio-Formats' OME metadata. */
final class PlateMetadata {
  private PlateMetadata() {}

  /**
   * Nothing unless there is one plate, and each series lies in just one of its wells.
   *
   * @param series Bio-Formats' number for each of the dataset's series
   */
  static Optional<Plate> of(Api.Metadata metadata, List<Integer> series, String fileName) {
    if (metadata.getPlateCount() != 1 || series.getLast() >= metadata.getImageCount()) {
      return Optional.empty();
    }
    OmePlate plate =
        new OmePlate(
            SeriesMetadata.text(metadata.getPlateName(0)).orElse(fileName),
            number(metadata.getPlateRows(0)),
            number(metadata.getPlateColumns(0)),
            String.valueOf(metadata.getPlateRowNamingConvention(0)).equalsIgnoreCase("number"),
            !String.valueOf(metadata.getPlateColumnNamingConvention(0)).equalsIgnoreCase("letter"),
            IntStream.range(0, metadata.getWellCount(0)).mapToObj(i -> well(metadata, i)).toList(),
            List.of());
    return plate.toPlate(series.stream().map(i -> String.valueOf(metadata.getImageID(i))).toList());
  }

  private static OmePlate.OmeWell well(Api.Metadata metadata, int well) {
    List<String> images = new ArrayList<>();
    for (int sample = 0; sample < metadata.getWellSampleCount(0, well); sample++) {
      try {
        Optional.ofNullable(metadata.getWellSampleImageRef(0, well, sample)).ifPresent(images::add);
      } catch (NullPointerException _) {
        // This is how the OME model answers for a field that was planned but never imaged.
      }
    }
    return new OmePlate.OmeWell(
        number(metadata.getWellRow(0, well)), number(metadata.getWellColumn(0, well)), images);
  }

  private static long number(Api.@Nullable Whole number) {
    return number == null ? 0 : number.getValue().longValue();
  }
}
