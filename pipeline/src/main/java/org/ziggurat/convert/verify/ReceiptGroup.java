package org.ziggurat.convert.verify;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import org.ziggurat.convert.output.FinishedOutput;
import org.ziggurat.convert.output.StoredImages;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.image.Source;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.MetadataComparison;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Mask;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.JsonValue;

/**
 * What one conversion wrote: a whole output, or some of the elements of a SpatialData store.
 *
 * @param receipt lists the images of all its receipts
 */
record ReceiptGroup(FinishedOutput output, Receipt receipt) {
  private static final int MOST_NAMED = 5;

  /**
   * The parts of an output; where there are several, only those made from a source of this name.
   *
   * @throws ZigguratException if there is none
   */
  static List<ReceiptGroup> allIn(FinishedOutput output, Optional<String> sourceName) {
    Map<List<Object>, List<JsonValue>> conversions = new LinkedHashMap<>();
    for (JsonValue json : output.receipts()) {
      Receipt receipt = Receipt.fromJson(json);
      conversions
          .computeIfAbsent(
              List.of(receipt.sourceName(), receipt.sourceStamp(), receipt.arguments()),
              _ -> new ArrayList<>())
          .add(json);
    }
    List<ReceiptGroup> parts =
        conversions.values().stream()
            .map(receipts -> of(output, receipts))
            .filter(
                part ->
                    conversions.size() == 1
                        || sourceName.map(part.receipt.sourceName()::equals).orElse(true))
            .toList();
    if (parts.isEmpty()) {
      throw new ZigguratException(
          "Nothing in "
              + output.path()
              + " was made from a source called "
              + sourceName.orElse("")
              + "; check the input, or verify without it.");
    }
    return parts;
  }

  private static ReceiptGroup of(FinishedOutput whole, List<JsonValue> receipts) {
    List<Receipt.Image> images =
        receipts.stream().flatMap(json -> Receipt.fromJson(json).images().stream()).toList();
    return new ReceiptGroup(
        new FinishedOutput(whole.path(), whole.driver(), receipts),
        Receipt.fromJson(receipts.getFirst()).withImages(images));
  }

  /** The stored images that the receipt lists, in its order. */
  List<Source> imagesAmong(StoredImages stored) {
    return output.receipts().stream().flatMap(json -> stored.of(json).stream()).toList();
  }

  /**
   * The masks that {@code --labels} added, and their files where those are known. Only a receipt of
   * version 1 knows where a file lay.
   */
  SequencedMap<String, Optional<Mask>> masks(Settings given) {
    SequencedMap<String, Optional<Mask>> masks = new LinkedHashMap<>();
    for (Mask recorded : Settings.parse(receipt.arguments()).getAll(Options.LABELS)) {
      masks.put(
          recorded.name(),
          given.getAll(Options.LABELS).stream()
              .filter(mask -> mask.name().equals(recorded.name()))
              .findFirst()
              .or(
                  () ->
                      Optional.of(recorded)
                          .filter(mask -> receipt.version() == 1 && Files.exists(mask.file()))));
    }
    return masks;
  }

  /**
   * Checks all but the voxels.
   *
   * @return sentences on what others have added or adjusted, which is no damage
   * @throws ZigguratException if something that was written is missing or has changed
   */
  List<String> checkMetadata(JobControl control) {
    StoragePath path = output.path();
    try {
      if (output.driver().hasSidecar()) {
        SidecarXml.requireFor(path.realPath());
      }
      MetadataComparison metadata = output.compareMetadata(control);
      Optional<String> fault = metadata.firstFault();
      fault = fault.isPresent() ? fault : output.compareCopies(control).firstFault();
      if (fault.isPresent()) {
        throw ZigguratException.damagedOutput(path, fault.get());
      }
      for (JsonValue json : output.receipts()) {
        output.driver().checkStored(path, json, control);
      }
      List<String> added = new ArrayList<>(output.foreignFiles());
      added.addAll(metadata.additions());
      List<String> notes = new ArrayList<>();
      if (!added.isEmpty()) {
        notes.add("Added since the conversion, and not checked: " + list(added) + ".");
      }
      if (!metadata.displayChanges().isEmpty()) {
        notes.add(
            "Display ranges or colours have been changed in "
                + list(metadata.displayChanges())
                + ".");
      }
      if (receipt.version() == 1) {
        notes.add(
            "Its receipt is of version 1, which has no checksums of the metadata, so only a source"
                + " can vouch for its voxel size and channel names.");
      }
      return notes;
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  private static String list(List<String> items) {
    return String.join(", ", items.stream().limit(MOST_NAMED).toList())
        + (items.size() > MOST_NAMED ? " and more" : "");
  }
}
