package org.ziggurat.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Ziggurat;
import org.ziggurat.util.json.Json;

/** Whichever benchmarks have been run. */
public record BenchmarkReport(Optional<Results> disk, Optional<AffineResults> affine) {
  private static final int FORMAT_VERSION = 1;

  /** Scripts rely on its keys: add new ones, but never rename one. */
  public String toJson() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("benchmarkVersion", FORMAT_VERSION);
    json.put("zigguratVersion", Ziggurat.version());
    disk.ifPresent(results -> json.putAll(results.toJson()));
    affine.ifPresent(results -> json.put("affine", results.toJson()));
    return new String(Json.write(json), UTF_8);
  }
}
