package org.ziggurat.convert.output;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.ome.OmeXmlWriter;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.ChunkGrid;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.util.json.JsonValue;

/**
 * Works out what a receipt of version 1 does not list: the files, and the metadata's members. The
 * writers of such receipts kept no more of an image than its calibration, names and colours, so all
 * else that an output holds by now is someone else's.
 */
final class Version1Receipt {
  private Version1Receipt() {}

  /** The member {@code files} that writing the stored images again would give. */
  static JsonValue files(
      OutputDriver driver, JsonValue json, Optional<String> part, StoredImages images) {
    Receipt receipt = Receipt.fromJson(json);
    List<Source> stored = images.of(json);
    List<Pyramid> pyramids = new ArrayList<>();
    List<Series> series = new ArrayList<>();
    for (Receipt.Image image : receipt.images()) {
      Source source = stored.get(pyramids.size());
      boolean isMask = image.label().isPresent() && driver.hasLabels() && !series.isEmpty();
      OptionalInt label = OptionalInt.empty();
      if (isMask) {
        Series owner = series.removeLast();
        label = OptionalInt.of(owner.labels().size());
        series.add(
            new Series(
                owner.image(), Stream.concat(owner.labels().stream(), Stream.of(source)).toList()));
      } else {
        series.add(Series.of(source));
      }
      // Shards are not recorded, but their keys are among those that chunks alone would have.
      List<Level> levels =
          ChunkGrid.unsharded(image.chunk()).levels(source.info(), image.steps(), image.method());
      pyramids.add(
          new Pyramid(series.size() - 1, label, bare(source.info()), image.method(), levels));
    }
    Settings settings = Settings.parse(receipt.arguments());
    Compression compression = settings.get(Options.COMPRESSION).orElse(driver.usualCompression());
    Costs none = new Costs(0, 0, 0, 0, 0, 0, 0, 0, 0);
    Plan plan = new Plan(driver.format(), compression, pyramids, none, List.of());
    Dataset dataset =
        Dataset.of("", series, List.of()).withPlate(images.plate().map(Version1Receipt::bare));
    ReceiptDraft draft = new ReceiptDraft(driver.inventory(plan, dataset)).describing(receipt);
    driver.describe(plan, dataset, draft);
    JsonValue files = new JsonValue(draft.files(), json.file(), Receipt.FILES);
    if (part.isEmpty()) {
      return withoutLaterXml(files, dataset);
    }
    // An element's name may have been cut or numbered, and need not come out the same twice.
    Object group =
        object(
            "folders", List.of(part.get()),
            "voxels", files.get(0).get("voxels").raw(),
            "metadata", files.get(0).get("metadata").raw());
    return new JsonValue(List.of(group), json.file(), Receipt.FILES);
  }

  private static ImageInfo bare(ImageInfo info) {
    ImageInfo plain =
        info.withMetadata(Metadata.NONE)
            .withChannels((_, old) -> new Channel(old.name(), old.rgb()));
    return plain.palette().isEmpty() ? plain : plain.withPalette(List.of());
  }

  private static Plate bare(Plate plate) {
    return new Plate(plate.name(), plate.rows(), plate.columns(), plate.wells());
  }

  /**
   * Of OME-Zarr outputs, only a collection had an {@code OME} group, and that had no XML if an
   * image was of 64-bit integers.
   */
  private static JsonValue withoutLaterXml(JsonValue files, Dataset dataset) {
    boolean isCollection = dataset.plate().isEmpty() && dataset.series().size() > 1;
    boolean hadXml =
        dataset.series().stream()
            .allMatch(each -> OmeXmlWriter.canName(each.image().info().type()));
    List<Object> groups = new ArrayList<>();
    for (JsonValue group : files.items()) {
      Map<String, @Nullable Object> documents = group.get("metadata").members();
      if (!documents.containsKey(NgffNames.XML) || (isCollection && hadXml)) {
        groups.add(group.members());
      } else if (isCollection) {
        documents.remove(NgffNames.XML);
        Map<String, @Nullable Object> rest = group.members();
        rest.put("metadata", documents);
        groups.add(rest);
      }
    }
    return new JsonValue(groups, files.file(), files.path());
  }
}
