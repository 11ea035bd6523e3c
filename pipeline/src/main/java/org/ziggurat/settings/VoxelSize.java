package org.ziggurat.settings;

import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.image.Axis;

/** A correction of the voxel's size, in micrometres. An empty part keeps what the source says. */
public record VoxelSize(OptionalDouble z, OptionalDouble y, OptionalDouble x) {

  public OptionalDouble get(Axis axis) {
    return switch (axis) {
      case Z -> z;
      case Y -> y;
      case X -> x;
      default -> OptionalDouble.empty();
    };
  }

  static Syntax<VoxelSize> syntax() {
    return Syntax.of("Z,Y,X", "three sizes in micrometres, such as 2,0.5,0.5", VoxelSize::parse);
  }

  private static VoxelSize parse(String text) {
    List<String> parts = Syntax.parts(text);
    Syntax.require(parts.size() == 3, text);
    return new VoxelSize(size(parts.get(0)), size(parts.get(1)), size(parts.get(2)));
  }

  private static OptionalDouble size(String text) {
    if (text.isEmpty()) {
      return OptionalDouble.empty();
    }
    double size = new BigDecimal(text).doubleValue();
    return OptionalDouble.of(Syntax.require(size > 1e-12 && size < 1e12, size));
  }

  @Override
  public String toString() {
    return Stream.of(z, y, x)
        .map(
            size ->
                size.isEmpty()
                    ? ""
                    : BigDecimal.valueOf(size.getAsDouble()).stripTrailingZeros().toPlainString())
        .collect(Collectors.joining(","));
  }
}
