package org.ziggurat;

import java.io.IOException;
import java.util.List;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.convert.output.FinishedOutput;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Location;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Settings;

/**
 * What a finished output records of one conversion that went into it.
 *
 * @param version of the Ziggurat that wrote it
 * @param sourceName without its folder
 * @param sourceBytes the stored size of the source's full resolution
 * @param arguments the settings that shaped the output, as the command line takes them
 * @param notKept sentences on what the format could not hold of the source's metadata
 */
public record OutputReceipt(
    String version,
    String sourceName,
    long sourceBytes,
    List<String> arguments,
    List<String> notKept,
    List<Image> images) {

  /** One pyramid. The first receipts have an empty name and type. */
  public record Image(String name, boolean isMask, String type, Coords shape, int levels) {}

  /**
   * The receipts at a path or a URL: none if Ziggurat did not write it, and several for a
   * SpatialData store that was written in steps. Nothing is checked; {@link Verification} does
   * that.
   *
   * @throws ZigguratException if a receipt is damaged
   */
  public static List<OutputReceipt> allIn(String output, Settings settings) {
    Location location = new Location(output);
    if (location.isSample()) {
      return List.of();
    }
    try {
      return FinishedOutput.at(Storage.at(location, settings)).stream()
          .flatMap(finished -> finished.receipts().stream())
          .map(json -> of(Receipt.fromJson(json), json.get("zigguratVersion").asText("")))
          .toList();
    } catch (IOException e) {
      throw ZigguratException.unreadable(location, e);
    }
  }

  private static OutputReceipt of(Receipt receipt, String version) {
    return new OutputReceipt(
        version,
        receipt.sourceName(),
        receipt.sourceBytes(),
        receipt.arguments(),
        receipt.notKept(),
        receipt.images().stream()
            .map(
                each ->
                    new Image(
                        each.name(),
                        each.label().isPresent(),
                        each.type(),
                        each.shape(),
                        each.checksums().size()))
            .toList());
  }
}
