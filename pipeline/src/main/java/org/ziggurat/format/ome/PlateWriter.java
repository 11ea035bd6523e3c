package org.ziggurat.format.ome;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.ziggurat.image.Plate;
import org.ziggurat.util.xml.XmlWriter;

/** Writes a {@code Plate}, whose fields are the indices of the document's images. */
final class PlateWriter {
  /**
   * The rows or the columns. OME-XML has no names for them, only indices from which a reader makes
   * letters or numbers, so the row B must get the index 1 even where it is the only one.
   */
  private record Side(List<Integer> indices, String convention) {
    static Side of(List<String> names, String usual) {
      boolean areNumbers = names.stream().allMatch(name -> name.matches("0*[1-9]\\d{0,3}"));
      boolean areLetters = names.stream().allMatch(name -> name.matches("[A-Za-z]{1,2}"));
      List<Integer> indices =
          areNumbers || areLetters
              ? names.stream()
                  .map(name -> (areNumbers ? Integer.parseInt(name) : number(name)) - 1)
                  .toList()
              : List.of();
      return Set.copyOf(indices).size() == names.size()
          ? new Side(indices, areNumbers ? "number" : "letter")
          : new Side(IntStream.range(0, names.size()).boxed().toList(), usual);
    }

    /** 1 for A, and 27 for AA. */
    private static int number(String letters) {
      return letters
          .toUpperCase(Locale.ROOT)
          .chars()
          .reduce(0, (sum, at) -> sum * 26 + at - 'A' + 1);
    }

    int count() {
      return indices.stream().mapToInt(index -> index + 1).max().orElse(1);
    }
  }

  private PlateWriter() {}

  static void write(XmlWriter xml, Plate plate) {
    Side rows = Side.of(plate.rows(), "letter");
    Side columns = Side.of(plate.columns(), "number");
    List<Object> attributes = new ArrayList<>(List.of("ID", "Plate:0", "Name", plate.name()));
    Collections.addAll(attributes, "Rows", rows.count(), "Columns", columns.count());
    Collections.addAll(attributes, "RowNamingConvention", rows.convention);
    Collections.addAll(attributes, "ColumnNamingConvention", columns.convention);
    xml.open("Plate", attributes.toArray());
    for (int number = 0; number < plate.wells().size(); number++) {
      Plate.Well well = plate.wells().get(number);
      int row = rows.indices.get(well.row());
      int column = columns.indices.get(well.column());
      xml.open("Well", "ID", "Well:" + number, "Row", row, "Column", column);
      for (int field : well.fields()) {
        xml.open("WellSample", "ID", "WellSample:" + field, "Index", field);
        xml.empty("ImageRef", "ID", "Image:" + field).close();
      }
      xml.close();
    }
    plate.acquisitions().forEach(round -> write(xml, round));
    xml.close();
  }

  private static void write(XmlWriter xml, Plate.Acquisition round) {
    List<Object> attributes = new ArrayList<>(List.of("ID", "PlateAcquisition:" + round.id()));
    if (!round.name().isEmpty()) {
      Collections.addAll(attributes, "Name", round.name());
    }
    round
        .start()
        .ifPresent(at -> Collections.addAll(attributes, "StartTime", Instant.ofEpochMilli(at)));
    round
        .end()
        .ifPresent(at -> Collections.addAll(attributes, "EndTime", Instant.ofEpochMilli(at)));
    xml.open("PlateAcquisition", attributes.toArray());
    round.fields().forEach(field -> xml.empty("WellSampleRef", "ID", "WellSample:" + field));
    xml.close();
  }
}
