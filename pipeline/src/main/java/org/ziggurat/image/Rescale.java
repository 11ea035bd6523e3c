package org.ziggurat.image;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What stored values stand for: {@code slope * value + intercept}. It is recorded, never applied.
 *
 * @param unit of the result, such as HU; may be empty
 * @param planes empty if one line holds for the whole image. Otherwise the slope and the intercept
 *     are NaN, and this has each plane's own under its t, c and z, with 0 for y and x.
 */
public record Rescale(double slope, double intercept, String unit, Map<Coords, Rescale> planes) {
  public Rescale {
    planes = planes.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(planes));
  }

  public Rescale(double slope, double intercept, String unit) {
    this(slope, intercept, unit, Map.of());
  }

  /** For an image whose planes each have a line of their own, as in PET. There is at least one. */
  public static Rescale byPlane(Map<Coords, Rescale> planes) {
    List<String> units = planes.values().stream().map(Rescale::unit).distinct().toList();
    return new Rescale(Double.NaN, Double.NaN, units.size() == 1 ? units.getFirst() : "", planes);
  }

  /** Whether any stack has planes whose stored values are on different scales. */
  public boolean differsAlongZ() {
    Map<Coords, Rescale> byStack = new HashMap<>();
    return planes.entrySet().stream()
        .anyMatch(
            plane ->
                !byStack
                    .computeIfAbsent(plane.getKey().with(Axis.Z, 0), _ -> plane.getValue())
                    .equals(plane.getValue()));
  }

  /** With each plane's line moved to the planes that {@code to} gives; nothing if none is left. */
  public Optional<Rescale> moved(Function<Coords, List<Coords>> to) {
    if (planes.isEmpty()) {
      return Optional.of(this);
    }
    Map<Coords, Rescale> moved = new LinkedHashMap<>();
    planes.forEach((plane, line) -> to.apply(plane).forEach(place -> moved.put(place, line)));
    return moved.isEmpty() ? Optional.empty() : Optional.of(byPlane(moved));
  }
}
