package org.ziggurat.settings;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ziggurat.image.Axis;

/** The text forms of the transforms' values. Lists of numbers are in z,y,x order. */
final class TransformSyntax {
  private static final double LARGEST = 1e12;

  private TransformSyntax() {}

  static Syntax<Double> angle() {
    return number(
        "ANGLE",
        "an angle between -90 and 90 degrees other than 0, such as 31.8",
        angle -> Math.abs(angle) >= 0.01 && Math.abs(angle) <= 90);
  }

  static Syntax<Double> distance() {
    return number(
        "MICROMETRES", "a distance in micrometres, such as 0.4", step -> step > 1 / LARGEST);
  }

  static Syntax<Axis> skewAxis() {
    return Syntax.of(
            "AXIS",
            "x or y",
            text -> {
              Axis axis = Axis.valueOf(text.strip().toUpperCase(Locale.ROOT));
              return Syntax.require(axis == Axis.X || axis == Axis.Y, axis);
            })
        .printing(Axis::letter)
        .offering(List.of("x", "y"));
  }

  static Syntax<List<Axis>> spatialAxes() {
    return Syntax.of("AXES", "letters from zyx, each at most once", TransformSyntax::parseAxes)
        .printing(axes -> axes.stream().map(Axis::letter).collect(Collectors.joining()));
  }

  private static List<Axis> parseAxes(String text) {
    String letters = text.replaceAll("[, ]", "").toLowerCase(Locale.ROOT);
    List<Axis> axes =
        Axis.SPATIAL.stream().filter(axis -> letters.contains(axis.letter())).toList();
    return Syntax.require(!axes.isEmpty() && axes.size() == letters.length(), axes);
  }

  /** One angle stands for a turn about z. */
  static Syntax<List<Double>> rotation() {
    return numbers(
        "Z,Y,X",
        "one angle in degrees or three, such as 90 or 0,30,0",
        angles ->
            angles.size() == 1
                ? List.of(angles.getFirst(), 0.0, 0.0)
                : Syntax.require(angles.size() == 3, angles));
  }

  static Syntax<List<Double>> scale() {
    return numbers(
        "Z,Y,X",
        "three factors above 0, such as 2,0.5,0.5",
        factors -> Syntax.require(factors.size() == 3 && Collections.min(factors) > 0, factors));
  }

  static Syntax<List<Double>> matrix() {
    return numbers(
        "MATRIX",
        "12 numbers with commas between, row by row",
        entries -> Syntax.require(entries.size() == 12, entries));
  }

  private static Syntax<Double> number(
      String placeholder, String expected, Predicate<Double> allowed) {
    return Syntax.of(
            placeholder,
            expected,
            text -> {
              double number = parse(text.strip());
              return Syntax.require(allowed.test(number), number);
            })
        .printing(TransformSyntax::print);
  }

  private static Syntax<List<Double>> numbers(
      String placeholder, String expected, UnaryOperator<List<Double>> check) {
    return Syntax.of(
            placeholder,
            expected,
            text -> check.apply(Syntax.parts(text).stream().map(TransformSyntax::parse).toList()))
        .printing(
            list -> list.stream().map(TransformSyntax::print).collect(Collectors.joining(",")));
  }

  private static double parse(String text) {
    double number = new BigDecimal(text).doubleValue();
    return Syntax.require(Math.abs(number) < LARGEST, number);
  }

  private static String print(double number) {
    return number == Math.rint(number) ? Long.toString((long) number) : Double.toString(number);
  }
}
