package org.ziggurat.convert.output;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.util.json.JsonValue;

/** Finds the images that a receipt lists among those that an output holds by now. */
public final class StoredImages {
  private final FinishedOutput output;
  private final Dataset stored;
  private final Map<String, Source> byName = new HashMap<>();

  public StoredImages(FinishedOutput output, Dataset stored) {
    this.output = output;
    this.stored = stored;
    stored.series().forEach(each -> byName.putIfAbsent(each.image().info().name(), each.image()));
  }

  Optional<Plate> plate() {
    return stored.plate();
  }

  /**
   * A receipt's images and masks, in its order, without any that someone has added.
   *
   * @throws ZigguratException if one is missing
   */
  public List<Source> of(JsonValue json) {
    Optional<String> part = output.driver().partOf(output.path(), json);
    if (part.isPresent()) {
      Source element = byName.get(part.get().substring(part.get().indexOf('/') + 1));
      if (element == null) {
        throw ZigguratException.damagedOutput(output.path(), part.get() + " is missing");
      }
      return List.of(element);
    }
    List<Receipt.Image> listed = Receipt.fromJson(json).images();
    if (!output.driver().hasLabels()) {
      return choose(listed, stored.sources(), Function.identity());
    }
    Map<Integer, List<Receipt.Image>> masks =
        listed.stream()
            .filter(image -> image.label().isPresent())
            .collect(Collectors.groupingBy(Receipt.Image::series));
    List<Receipt.Image> images = listed.stream().filter(image -> image.label().isEmpty()).toList();
    List<Series> series = choose(images, stored.series(), Series::image);
    List<Source> found = new ArrayList<>();
    for (int index = 0; index < images.size(); index++) {
      found.add(series.get(index).image());
      found.addAll(
          choose(
              masks.getOrDefault(images.get(index).series(), List.of()),
              series.get(index).labels(),
              Function.identity()));
    }
    if (found.size() < listed.size()) {
      throw json.get("images").isNot("a list of images and their masks");
    }
    return found;
  }

  /** Takes candidates in their order. Where there are too many, names and shapes tell which. */
  private <T> List<T> choose(
      List<Receipt.Image> listed, List<T> candidates, Function<T, Source> image) {
    if (candidates.size() < listed.size()) {
      throw ZigguratException.damagedOutput(
          output.path(),
          "it holds "
              + candidates.size()
              + " images or masks where "
              + listed.size()
              + " were written");
    }
    List<T> left = new ArrayList<>(candidates);
    List<T> chosen = new ArrayList<>();
    int spare = candidates.size() - listed.size();
    for (Receipt.Image wanted : listed) {
      int first = chosen.size();
      int best = first;
      for (int at = first; at <= first + spare; at++) {
        if (likeness(wanted, image.apply(left.get(at)))
            > likeness(wanted, image.apply(left.get(best)))) {
          best = at;
        }
      }
      Collections.rotate(left.subList(first, best + 1), 1);
      chosen.add(left.get(first));
    }
    return chosen;
  }

  private static int likeness(Receipt.Image wanted, Source candidate) {
    return (candidate.info().name().equals(wanted.name()) ? 2 : 0)
        + (candidate.info().shape().equals(wanted.shape()) ? 1 : 0);
  }
}
