package org.ziggurat.operation;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;

/**
 * Leaves out the metadata that no output may get, whichever reader found it: the vendor's, unless
 * the user has asked for it, and more rows of planes than a document that can be read back holds.
 */
public record LimitMetadata(boolean keepsPrivate) implements Operation {
  /** At up to 300 bytes each, these make 60 MB of OME-XML, of which readers take 64 MiB. */
  static final int MOST_PLANES = 200_000;

  @Override
  public Dataset apply(Dataset input) {
    Dataset result = input;
    if (!keepsPrivate && hasVendorData(input)) {
      result = change(result, info -> info.withMetadata(metadata -> metadata.vendor(Map.of())));
    }
    if (planeCount(result) <= MOST_PLANES) {
      return result;
    }
    result = keepPlanes(result, plane -> plane.z() == 0);
    boolean keepsStacks = planeCount(result) <= MOST_PLANES;
    return (keepsStacks ? result : keepPlanes(result, Coords.ZEROS::equals))
        .plusNotes(
            List.of(
                "Over 200,000 planes have a time or a position, so only the first of each %s keeps"
                        .formatted(keepsStacks ? "stack" : "image")
                    + " its own."));
  }

  private static boolean hasVendorData(Dataset dataset) {
    for (Source source : dataset.sources()) {
      if (!source.info().metadata().vendor().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private static long planeCount(Dataset dataset) {
    long count = 0;
    for (Source source : dataset.sources()) {
      count += source.info().metadata().planes().size();
    }
    return count;
  }

  private static Dataset keepPlanes(Dataset dataset, Predicate<Coords> isKept) {
    return change(
        dataset,
        info -> {
          PlaneTable kept =
              info.metadata().planes().moved(at -> isKept.test(at) ? List.of(at) : List.of());
          return info.withMetadata(metadata -> metadata.planes(kept));
        });
  }

  private static Dataset change(Dataset dataset, UnaryOperator<ImageInfo> change) {
    UnaryOperator<Source> edit = source -> new SourceWithInfo(source, change.apply(source.info()));
    return dataset.withSeries(
        dataset.series().stream()
            .map(
                each ->
                    new Series(edit.apply(each.image()), each.labels().stream().map(edit).toList()))
            .toList());
  }
}
