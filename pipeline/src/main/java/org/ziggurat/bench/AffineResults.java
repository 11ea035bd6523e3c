package org.ziggurat.bench;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ziggurat.image.Coords;
import org.ziggurat.util.json.Json;

/**
 * All that an {@link AffineBenchmark} measured.
 *
 * @param withoutOpenCl why OpenCL's timings are missing, if any is: a clause, such as "there is no
 *     driver"
 */
public record AffineResults(
    Coords input,
    Coords output,
    int threads,
    List<AffineTiming> timings,
    Optional<String> withoutOpenCl) {
  /** A sentence or two on what the figures are of. */
  public String describe() {
    return String.format(
        Locale.ROOT,
        "uint16 noise, enlarged from %d × %d × %d to %d × %d × %d in memory, on %d threads. Each"
            + " time is the fastest round's.%s",
        input.z(),
        input.y(),
        input.x(),
        output.z(),
        output.y(),
        output.x(),
        threads,
        withoutOpenCl
            .map(reason -> " OpenCL was not measured, because " + reason + ".")
            .orElse(""));
  }

  Object toJson() {
    return Json.object(
        "inputShape", input.toList(),
        "outputShape", output.toList(),
        "threads", threads,
        "withoutOpenCl", withoutOpenCl.orElse(""),
        "results", timings.stream().map(AffineTiming::toJson).toList());
  }
}
