package org.ziggurat.format.czi;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ziggurat.format.ome.OmePlate;
import org.ziggurat.image.Plate;

/** Finds the plate in a document whose scenes each name a well. */
final class CziPlate {
  private static final Pattern WELL = Pattern.compile("([A-Z]{1,2})([0-9]{1,3})");

  private CziPlate() {}

  static Optional<Plate> of(CziXml xml, List<CziImage> images, String name) {
    Map<List<Integer>, List<String>> fields = new LinkedHashMap<>();
    for (int series = 0; series < images.size(); series++) {
      Matcher well =
          WELL.matcher(
              xml.scene(images.get(series).layer.scene()).child("Shape").attribute("Name"));
      if (!well.matches()) {
        return Optional.empty();
      }
      int row = well.group(1).chars().reduce(0, (sum, letter) -> 26 * sum + letter - 'A' + 1);
      fields
          .computeIfAbsent(
              List.of(row - 1, Integer.parseInt(well.group(2)) - 1), _ -> new ArrayList<>())
          .add(Integer.toString(series));
    }
    List<OmePlate.OmeWell> wells = new ArrayList<>();
    fields.forEach((at, ids) -> wells.add(new OmePlate.OmeWell(at.getFirst(), at.getLast(), ids)));
    return new OmePlate(
            name, (long) xml.holderRows, (long) xml.holderColumns, false, true, wells, List.of())
        .toPlate(IntStream.range(0, images.size()).mapToObj(Integer::toString).toList());
  }
}
