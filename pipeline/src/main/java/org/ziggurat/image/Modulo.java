package org.ziggurat.image;

import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * A further axis, such as lifetime or angle, that is folded into t, c or z as OME's "modulo"
 * annotation describes. It runs fastest: position {@code i} has {@code labels[i % labels.size()]}.
 *
 * @param type one of angle, phase, tile, lifetime, lambda and other
 * @param description what the axis is, where the type does not say; may be empty, as may the unit
 * @param labels the value at each position, which is usually a number
 */
public record Modulo(Axis axis, String type, String description, String unit, List<String> labels) {
  public Modulo {
    labels = List.copyOf(labels);
    if (labels.isEmpty() || axis == Axis.Y || axis == Axis.X) {
      throw new IllegalArgumentException("Not a folded axis: " + type + " along " + axis);
    }
  }

  /**
   * The axis once only some positions are kept. Where those no longer repeat, each gets a label of
   * its own, so that no position loses its value.
   *
   * @param old the former position of each of the {@code count} that are kept
   */
  Modulo select(long count, LongUnaryOperator old) {
    int period = labels.size();
    boolean repeats =
        count % period == 0
            && LongStream.range(0, count)
                .allMatch(i -> old.applyAsLong(i) % period == old.applyAsLong(i % period) % period);
    List<String> kept =
        LongStream.range(0, repeats ? period : count)
            .mapToObj(i -> labels.get((int) (old.applyAsLong(i) % period)))
            .toList();
    return new Modulo(axis, type, description, unit, kept);
  }

  Modulo along(Axis other) {
    return new Modulo(other, type, description, unit, labels);
  }
}
