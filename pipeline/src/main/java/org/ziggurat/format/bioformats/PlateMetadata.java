package org.ziggurat.format.bioformats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
            acquisitions(metadata));
    return plate.toPlate(series.stream().map(i -> String.valueOf(metadata.getImageID(i))).toList());
  }

  private static List<OmePlate.OmeAcquisition> acquisitions(Api.Metadata metadata) {
    Map<String, String> imageOfSample = new HashMap<>();
    for (int well = 0; well < metadata.getWellCount(0); well++) {
      for (int sample = 0; sample < metadata.getWellSampleCount(0, well); sample++) {
        imageOfSample.put(
            text(metadata, "WellSampleID", 0, well, sample),
            text(metadata, "WellSampleImageRef", 0, well, sample));
      }
    }
    List<OmePlate.OmeAcquisition> rounds = new ArrayList<>();
    for (int round = 0; round < metadata.getPlateAcquisitionCount(0); round++) {
      List<String> images = new ArrayList<>();
      for (int sample = 0; sample < metadata.getWellSampleRefCount(0, round); sample++) {
        String id = text(metadata, "PlateAcquisitionWellSampleRef", 0, round, sample);
        images.add(imageOfSample.getOrDefault(id, ""));
      }
      rounds.add(
          new OmePlate.OmeAcquisition(
              text(metadata, "PlateAcquisitionName", 0, round),
              text(metadata, "PlateAcquisitionStartTime", 0, round),
              text(metadata, "PlateAcquisitionEndTime", 0, round),
              images));
    }
    return rounds;
  }

  private static String text(Api.Metadata metadata, String name, int... indices) {
    return Objects.toString(PluginProxy.get(metadata, name, indices), "");
  }

  private static OmePlate.OmeWell well(Api.Metadata metadata, int well) {
    // A field that was planned but never imaged has no image.
    List<String> images =
        IntStream.range(0, metadata.getWellSampleCount(0, well))
            .mapToObj(sample -> text(metadata, "WellSampleImageRef", 0, well, sample))
            .filter(id -> !id.isEmpty())
            .toList();
    return new OmePlate.OmeWell(
        number(metadata.getWellRow(0, well)), number(metadata.getWellColumn(0, well)), images);
  }

  private static long number(Api.@Nullable Whole number) {
    return number == null ? 0 : number.getValue().longValue();
  }
}
