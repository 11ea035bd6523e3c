package org.ziggurat.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.util.json.Json;

/**
 * All that a {@link Benchmark} of a disk measured.
 *
 * @param disk one plain file, written and read from start to end
 * @param readsFromDisk false where the system cannot drop files from its cache
 */
public record Results(
    Path folder,
    ImageInfo image,
    int threads,
    boolean readsFromDisk,
    Measurement disk,
    List<Measurement> trials) {

  /** A sentence or two on what the figures are of. */
  public String describe() {
    Coords shape = image.shape();
    return String.format(
        Locale.ROOT,
        "%s, %d × %d × %d %s (%s), on %d threads, in %s. Writes are forced to disk, and reads come"
            + " from %s.",
        image.name(),
        shape.z(),
        shape.y(),
        shape.x(),
        image.type(),
        ByteSize.describe(image.bytes()),
        threads,
        folder,
        readsFromDisk ? "it" : "the system's cache where they can");
  }

  Map<String, @Nullable Object> toJson() {
    return Json.object(
        "folder", folder.toString(),
        "image",
            Json.object(
                "name",
                image.name(),
                "shape",
                image.shape().toList(),
                "type",
                image.type().toString(),
                "bytes",
                image.bytes()),
        "threads", threads,
        "readsFromDisk", readsFromDisk,
        "disk", disk.toJson(),
        "results", trials.stream().map(Measurement::toJson).toList());
  }
}
