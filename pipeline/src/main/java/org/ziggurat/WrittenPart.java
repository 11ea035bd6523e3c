package org.ziggurat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.engine.Control;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.json.JsonValue;
import org.ziggurat.output.Receipt;

/**
 * What one conversion wrote: a whole output, or some of the elements of a SpatialData store.
 *
 * @param json the receipt as it is stored, with the format's own members
 * @param stored the images that the receipt lists, in its order
 */
record WrittenPart(OutputDriver driver, JsonValue json, Receipt receipt, Dataset stored) {
  /**
   * The parts of an output; where there are several, only those made from a source of this name.
   *
   * @throws ZigguratException if there is none
   */
  static List<WrittenPart> allIn(Path output, Dataset stored, Optional<String> sourceName)
      throws IOException {
    for (OutputDriver driver : OutputFormats.all()) {
      Map<List<Object>, List<JsonValue>> conversions = new LinkedHashMap<>();
      for (JsonValue json : driver.readReceipts(output)) {
        Receipt receipt = Receipt.fromJson(json);
        conversions
            .computeIfAbsent(
                List.of(receipt.sourceName(), receipt.sourceStamp(), receipt.arguments()),
                _ -> new ArrayList<>())
            .add(json);
      }
      List<WrittenPart> parts =
          conversions.values().stream().map(receipts -> of(driver, receipts, stored)).toList();
      if (parts.size() > 1 && sourceName.isPresent()) {
        parts =
            parts.stream()
                .filter(part -> part.receipt.sourceName().equals(sourceName.get()))
                .toList();
        if (parts.isEmpty()) {
          throw new ZigguratException(
              "Nothing in "
                  + output
                  + " was made from a source called "
                  + sourceName.get()
                  + "; check the input, or verify without it.");
        }
      }
      if (!parts.isEmpty()) {
        return parts;
      }
    }
    throw new ZigguratException(
        output + " has no receipt, so it is not a finished output of Ziggurat's.");
  }

  private static WrittenPart of(OutputDriver driver, List<JsonValue> receipts, Dataset stored) {
    List<Receipt.Image> images = new ArrayList<>();
    List<Series> series = new ArrayList<>();
    for (JsonValue json : receipts) {
      images.addAll(Receipt.fromJson(json).images());
      driver.imagesIn(stored, json).forEach(image -> series.add(Series.of(image)));
    }
    Receipt first = Receipt.fromJson(receipts.getFirst());
    if (series.isEmpty()) {
      throw ZigguratException.damaged(
          receipts.getFirst().file(), "the image that its receipt names is missing");
    }
    return new WrittenPart(
        driver,
        receipts.getFirst(),
        new Receipt(
            first.sourceName(),
            first.sourceBytes(),
            first.sourceStamp(),
            first.arguments(),
            images),
        stored.withSeries(series));
  }

  void checkStoredBytes(Path output, Control control) {
    try {
      if (receipt.isLossy()) {
        driver.checkStoredBytes(output, json, control);
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(output, e);
    }
  }
}
