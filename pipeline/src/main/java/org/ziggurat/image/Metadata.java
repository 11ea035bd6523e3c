package org.ziggurat.image;

import static java.util.Collections.unmodifiableMap;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What an image means beyond its shape, calibration and channels. Every reader fills it, every
 * operation keeps it true, and every writer writes as much of it as its format allows.
 *
 * @param optics those of the whole image; each {@link Channel} has its own as well
 * @param modulos at most one for each axis
 * @param transforms none if the calibration says where the image lies. Otherwise the first leads to
 *     that place, and any others to further coordinate systems.
 * @param orientation the anatomical direction of some of z, y and x, such as {@code right-to-left}
 * @param vendor the vendor's own metadata by name. It can identify a patient, so it is empty unless
 *     the user has asked for it.
 */
public record Metadata(
    Optics optics,
    PlaneTable planes,
    List<Modulo> modulos,
    List<Transform> transforms,
    Map<Axis, String> orientation,
    Optional<ColourProfile> colourProfile,
    Optional<Rescale> rescale,
    UserData user,
    Map<String, String> vendor) {

  public static final Metadata NONE =
      new Metadata(
          Optics.NONE,
          PlaneTable.NONE,
          List.of(),
          List.of(),
          Map.of(),
          Optional.empty(),
          Optional.empty(),
          UserData.NONE,
          Map.of());

  public Metadata {
    modulos = List.copyOf(modulos);
    transforms = List.copyOf(transforms);
    orientation = orientation.isEmpty() ? Map.of() : unmodifiableMap(new EnumMap<>(orientation));
    vendor = vendor.isEmpty() ? Map.of() : unmodifiableMap(new LinkedHashMap<>(vendor));
  }

  /** A copy, as an action changes it. */
  public Metadata with(Consumer<Builder> change) {
    Builder builder = new Builder(this);
    change.accept(builder);
    return builder.build();
  }

  /** The metadata of a box of the image. Positions move with the box, as the origin does. */
  public Metadata croppedTo(Box box, Calibration calibration) {
    Coords start = new Coords(box.min().t(), box.min().c(), box.min().z(), 0, 0);
    PlaneTable kept =
        planes
            .moved(plane -> start.fitsIn(plane) ? List.of(plane.minus(start)) : List.of())
            .within(box.shape());
    Affine turn = transforms.isEmpty() ? Affine.IDENTITY : transforms.getFirst().map();
    double y = calibration.y().physical() ? calibration.y().step() * (double) box.min().y() : 0;
    double x = calibration.x().physical() ? calibration.x().step() * (double) box.min().x() : 0;
    for (int row = 0; row < 3 && !kept.hasStageUnits(); row++) {
      double shift = turn.apply(row, 0, y, x) - turn.get(row, Affine.SHIFT);
      if (shift != 0) {
        PlaneTable.Column column = PlaneTable.Column.position(Axis.SPATIAL.get(row));
        kept = kept.changed(column, position -> position + shift);
      }
    }
    List<Modulo> folded = new ArrayList<>();
    for (Modulo modulo : modulos) {
      long first = box.min().get(modulo.axis());
      folded.add(modulo.select(box.shape().get(modulo.axis()), index -> first + index));
    }
    Box stack = box.with(Axis.Y, 0, 1).with(Axis.X, 0, 1);
    return new Builder(this)
        .planes(kept)
        .modulos(folded)
        .moveRescale(
            plane ->
                stack.contains(Box.at(plane, Coords.ONES))
                    ? List.of(plane.minus(start))
                    : List.of())
        .build();
  }

  /** The metadata of some of the image's channels, in any order. */
  public Metadata withChannels(List<Integer> chosen) {
    Map<Long, List<Integer>> places =
        IntStream.range(0, chosen.size()).boxed().collect(groupingBy(c -> (long) chosen.get(c)));
    Function<Coords, List<Coords>> to =
        plane ->
            places.getOrDefault(plane.c(), List.of()).stream()
                .map(c -> plane.with(Axis.C, c))
                .toList();
    List<Modulo> folded = new ArrayList<>(modulos);
    folded.replaceAll(
        each ->
            each.axis() == Axis.C ? each.select(chosen.size(), c -> chosen.get((int) c)) : each);
    return new Builder(this).planes(planes.moved(to)).moveRescale(to).modulos(folded).build();
  }

  /**
   * The metadata once the axes have other names. What an axis can no longer have is dropped, such
   * as the planes' facts when z becomes x.
   *
   * @param names the new name of each of the five axes
   */
  public Metadata withAxes(List<Axis> names) {
    UnaryOperator<Axis> now = was -> names.get(was.ordinal());
    UnaryOperator<Axis> was = axis -> Axis.ALL.get(names.indexOf(axis));
    Set<Axis> inPlane = Set.of(Axis.Y, Axis.X);
    Builder renamed = new Builder(this);
    boolean keepsPlanes = inPlane.containsAll(names.subList(3, 5));
    Function<Coords, List<Coords>> to =
        plane -> keepsPlanes ? List.of(Coords.of(axis -> plane.get(was.apply(axis)))) : List.of();
    renamed.planes(keepsPlanes ? planes.moved(to) : PlaneTable.NONE).moveRescale(to);
    renamed.modulos(
        modulos.stream()
            .filter(modulo -> !inPlane.contains(now.apply(modulo.axis())))
            .map(modulo -> modulo.along(now.apply(modulo.axis())))
            .toList());
    Map<Axis, String> directions = new HashMap<>();
    orientation.forEach((axis, direction) -> directions.put(now.apply(axis), direction));
    directions.keySet().retainAll(Axis.SPATIAL);
    // The axes of space are renamed on both sides of a transform. One that comes from t or c takes
    // the row and the column of the one that has left for there.
    List<Integer> old = new ArrayList<>();
    Axis.SPATIAL.forEach(axis -> old.add(Axis.SPATIAL.indexOf(was.apply(axis))));
    Iterator<Integer> unused =
        Stream.of(0, 1, 2).filter(row -> !old.contains(row)).toList().iterator();
    old.replaceAll(row -> row < 0 ? unused.next() : row);
    old.add(Affine.SHIFT);
    List<Transform> permuted = new ArrayList<>(transforms);
    permuted.replaceAll(
        each ->
            new Transform(
                each.system(),
                new Affine((row, column) -> each.map().get(old.get(row), old.get(column)))));
    return renamed.orientation(directions).transforms(permuted).build();
  }

  /**
   * The metadata once the voxels are resampled. Where the new planes are made of several old ones,
   * each stack keeps the time and exposure of its first, and an axis keeps a direction only if it
   * lies along an old one.
   *
   * @param toOld maps the new voxel indices to the old
   * @param oldDepth the number of planes in a stack before, as {@code depth} is after
   */
  public Metadata resampled(Affine toOld, long oldDepth, long depth) {
    long step = Math.round(toOld.get(0, 0));
    long first = Math.round(toOld.get(0, Affine.SHIFT));
    boolean keepsPlanes =
        Math.abs(step) == 1
            && Math.abs(toOld.get(0, 0) - (double) step)
                    + Math.abs(toOld.get(0, 1))
                    + Math.abs(toOld.get(0, 2))
                    + Math.abs(toOld.get(0, Affine.SHIFT) - (double) first)
                < 1e-9
            && depth == oldDepth
            && first == (step > 0 ? 0 : depth - 1);
    PlaneTable kept =
        keepsPlanes
            ? planes.moved(plane -> List.of(plane.with(Axis.Z, first + step * plane.z())))
            : planes
                .moved(plane -> plane.z() == 0 ? List.of(plane) : List.of())
                .changed(PlaneTable.Column.POSITION_Z, _ -> Double.NaN);
    List<Modulo> folded = new ArrayList<>(modulos);
    folded.removeIf(modulo -> modulo.axis() == Axis.Z && !keepsPlanes);
    folded.replaceAll(
        each -> each.axis() == Axis.Z ? each.select(depth, z -> first + step * z) : each);
    Map<Axis, String> directions = new HashMap<>();
    for (int column = 0; column < 3; column++) {
      int axis = column;
      int[] along =
          IntStream.range(0, 3).filter(row -> Math.abs(toOld.get(row, axis)) > 1e-9).toArray();
      String direction = along.length == 1 ? orientation.get(Axis.SPATIAL.get(along[0])) : null;
      if (direction != null) {
        directions.put(
            Axis.SPATIAL.get(axis),
            toOld.get(along[0], axis) > 0
                ? direction
                : direction.replaceFirst("(.*)-to-(.*)", "$2-to-$1"));
      }
    }
    return new Builder(this)
        .planes(kept)
        .moveRescale(
            plane ->
                keepsPlanes ? List.of(plane.with(Axis.Z, first + step * plane.z())) : List.of())
        .modulos(folded)
        .orientation(directions)
        .build();
  }

  /** Sets some members of a copy. */
  public static final class Builder {
    private Optics optics;
    private PlaneTable planes;
    private List<Modulo> modulos;
    private List<Transform> transforms;
    private Map<Axis, String> orientation;
    private Optional<ColourProfile> colourProfile;
    private Optional<Rescale> rescale;
    private UserData user;
    private Map<String, String> vendor;

    private Builder(Metadata from) {
      optics = from.optics;
      planes = from.planes;
      modulos = from.modulos;
      transforms = from.transforms;
      orientation = from.orientation;
      colourProfile = from.colourProfile;
      rescale = from.rescale;
      user = from.user;
      vendor = from.vendor;
    }

    public Builder optics(Optics value) {
      optics = value;
      return this;
    }

    public Builder planes(PlaneTable value) {
      planes = value;
      return this;
    }

    public Builder modulos(List<Modulo> value) {
      modulos = value;
      return this;
    }

    public Builder transforms(List<Transform> value) {
      transforms = value;
      return this;
    }

    public Builder orientation(Map<Axis, String> value) {
      orientation = value;
      return this;
    }

    public Builder colourProfile(ColourProfile value) {
      colourProfile = Optional.of(value);
      return this;
    }

    public Builder rescale(Rescale value) {
      rescale = Optional.of(value);
      return this;
    }

    /** As {@link Rescale#moved}, which leaves one for the whole image as it is. */
    public Builder moveRescale(Function<Coords, List<Coords>> to) {
      rescale = rescale.flatMap(each -> each.moved(to));
      return this;
    }

    public Builder user(UserData value) {
      user = value;
      return this;
    }

    public Builder vendor(Map<String, String> value) {
      vendor = value;
      return this;
    }

    private Metadata build() {
      return new Metadata(
          optics, planes, modulos, transforms, orientation, colourProfile, rescale, user, vendor);
    }
  }
}
