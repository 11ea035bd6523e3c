package org.ziggurat.app.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;

/** What a report says of one mosaic. It holds none of the input, which is closed by then. */
public record MosaicReport(
    int series,
    String name,
    boolean isStitched,
    List<String> tileNames,
    List<Coords> positions,
    List<Tiling.Seam> seams) {

  public static List<MosaicReport> allIn(Dataset dataset) {
    List<MosaicReport> reports = new ArrayList<>();
    for (int index = 0; index < dataset.series().size(); index++) {
      Source image = dataset.series().get(index).image();
      if (image.tiling().isPresent()) {
        Tiling tiling = image.tiling().get();
        List<String> names = tiling.tiles().stream().map(Tiling.Tile::name).toList();
        reports.add(
            new MosaicReport(
                index,
                image.info().name(),
                tiling.isStitched(),
                names,
                tiling.positions(),
                tiling.seams()));
      }
    }
    return reports;
  }

  void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeNumberField("series", series);
    json.writeStringField("name", name);
    json.writeBooleanField("stitched", isStitched);
    json.writeArrayFieldStart("tiles");
    for (int tile = 0; tile < positions.size(); tile++) {
      Coords at = positions.get(tile);
      json.writeStartObject();
      json.writeStringField("name", tileNames.get(tile));
      json.writeFieldName("position");
      json.writeArray(new long[] {at.z(), at.y(), at.x()}, 0, 3);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("pairs");
    for (Tiling.Seam seam : seams) {
      json.writeStartObject();
      json.writeNumberField("from", seam.from());
      json.writeNumberField("to", seam.to());
      json.writeNumberField("quality", Math.rint(seam.quality() * 1000) / 1000);
      json.writeBooleanField("used", seam.isUsed());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
