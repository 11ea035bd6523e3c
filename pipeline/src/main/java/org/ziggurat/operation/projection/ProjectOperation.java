package org.ziggurat.operation.projection;

import java.util.List;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.operation.SeriesOperation;
import org.ziggurat.settings.Projection;

/** Flattens each stack and its masks along z. An image of one plane stays as it is. */
public record ProjectOperation(Projection method) implements SeriesOperation {
  @Override
  public Dataset apply(Dataset input) {
    List<ImageInfo> stacks =
        input.sources().stream().map(Source::info).filter(info -> info.shape().z() > 1).toList();
    if (stacks.isEmpty()) {
      return input.plusNotes(List.of("--project changes nothing, since z has only one plane."));
    }
    Dataset output =
        SeriesOperation.notingLosses(input, SeriesOperation.super.apply(input), "the projection");
    return stacks.stream().anyMatch(info -> info.kind() == ImageInfo.Kind.LABELS)
        ? output.plusNotes(
            List.of("Where labels lie above one another, the projection keeps the highest number."))
        : output;
  }

  @Override
  public Series apply(Series series) {
    return new Series(
        project(series.image()), series.labels().stream().map(this::project).toList());
  }

  private Source project(Source source) {
    ImageInfo info = source.info();
    if (info.shape().z() == 1) {
      return source;
    }
    if (info.kind() == ImageInfo.Kind.PALETTE && method != Projection.MAX) {
      throw new SettingsException(
          "%s holds indices into a palette, whose %s means nothing; use --project max."
              .formatted(info.name(), method));
    }
    // The mean or the sum of two objects' numbers would name a third object.
    return new ProjectedSource(
        source, info.kind() == ImageInfo.Kind.LABELS ? Projection.MAX : method);
  }
}
