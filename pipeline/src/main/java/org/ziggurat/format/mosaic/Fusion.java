package org.ziggurat.format.mosaic;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Tiling;
import org.ziggurat.image.UserData;

/** Makes one image, with its masks, of tiles. No voxels are read. */
public final class Fusion {
  private Fusion() {}

  /** A mosaic that is described as its first tile is. The last tile is kept in an overlap. */
  public static Series of(String name, Tiling tiling) {
    Tiling.Tile first = tiling.tiles().getFirst();
    ImageInfo info =
        first
            .series()
            .image()
            .info()
            .withName(name)
            .withMetadata(metadata -> metadata.user(UserData.NONE));
    return fuse(info, first.position(), tiling, false, () -> fusedLevels(info, tiling));
  }

  /**
   * A mosaic anew, once its tiles have been moved or corrected. It stays where it was, on average.
   * Masks, and images of indices, are never feathered.
   */
  public static Series again(Source mosaic, Tiling tiling, boolean feathers) {
    List<Coords> before = mosaic.tiling().orElseThrow().positions();
    List<Coords> after = tiling.positions();
    List<Coords> moves =
        IntStream.range(0, after.size()).mapToObj(i -> after.get(i).minus(before.get(i))).toList();
    Coords shift =
        Coords.of(
            axis -> Math.round(moves.stream().mapToLong(m -> m.get(axis)).average().orElseThrow()));
    long furthest =
        moves.stream()
            .mapToLong(m -> Math.max(Math.abs(m.y()), Math.abs(m.x())))
            .max()
            .orElseThrow();
    ImageInfo info = mosaic.info();
    Supplier<List<Source>> levels =
        () -> {
          List<Source> own = fusedLevels(info, tiling);
          Series first = mosaic.tiling().orElseThrow().tiles().getFirst().series();
          boolean isUncorrected = first.equals(tiling.tiles().getFirst().series());
          return own.isEmpty() && isUncorrected
              ? levelsHiding(furthest, mosaic, shapeOf(tiling))
              : own;
        };
    return fuse(info, shift, tiling, feathers && holdsMeasurements(info), levels);
  }

  /** Whether arithmetic on an image's voxels makes sense, as it does not on indices. */
  public static boolean holdsMeasurements(ImageInfo info) {
    return info.kind() == ImageInfo.Kind.INTENSITY || info.kind() == ImageInfo.Kind.RGB;
  }

  /** Sentences on what a mosaic of these tiles leaves out or makes ambiguous. */
  public static List<String> notes(Tiling tiling) {
    List<String> notes = new ArrayList<>();
    if (!tiling.tiles().getFirst().series().labels().isEmpty()) {
      notes.add("Masks are joined with their numbers unchanged, so objects may share a number.");
    }
    if (tiling.tiles().stream()
        .map(tile -> tile.series().image().info().metadata().user())
        .anyMatch(user -> !user.isEmpty() || !user.attachments().isEmpty())) {
      notes.add("The attributes and tables of single tiles are left out of their mosaic.");
    }
    return notes;
  }

  /** {@code shift} is where the first voxel of the image that {@code like} describes now lies. */
  private static Series fuse(
      ImageInfo like,
      Coords shift,
      Tiling tiling,
      boolean feathers,
      Supplier<List<Source>> levels) {
    tiling.tiles().forEach(tile -> requireFit(tile, tiling.tiles().getFirst(), like));
    Coords shape = shapeOf(tiling);
    Limits.checkShape(like.name(), shape);
    ImageInfo info = framed(like, shift, shape);
    List<Source> labels = new ArrayList<>();
    for (Source first : tiling.tiles().getFirst().series().labels()) {
      int label = labels.size();
      List<Tiling.Tile> masks =
          tiling.tiles().stream()
              .map(
                  t ->
                      new Tiling.Tile(
                          t.name(), Series.of(t.series().labels().get(label)), t.position()))
              .toList();
      ImageInfo mask =
          first
              .info()
              .withShape(shape.with(Axis.C, first.info().shape().c()))
              .withCalibration(info.calibration())
              .withMetadata(Metadata.NONE.with(m -> m.transforms(info.metadata().transforms())));
      labels.add(new FusedSource(mask, Tiling.placed(masks, 0), false, List::of));
    }
    return new Series(new FusedSource(info, tiling, feathers, levels), labels);
  }

  private static Coords shapeOf(Tiling tiling) {
    return tiling.tiles().stream().map(tile -> tile.place().max()).reduce(Coords.ONES, Coords::max);
  }

  private static void requireFit(Tiling.Tile tile, Tiling.Tile first, ImageInfo mosaic) {
    ImageInfo info = tile.series().image().info();
    if (info.type() != mosaic.type() || info.shape().c() != mosaic.shape().c()) {
      throw cannotJoin(tile, mosaic, "its type or number of channels is not the mosaic's");
    }
    if (!masksOf(tile).equals(masksOf(first))) {
      throw cannotJoin(tile, mosaic, "its masks are not those of " + first.name());
    }
    for (Source mask : tile.series().labels()) {
      if (!mask.info().shape().with(Axis.C, info.shape().c()).equals(info.shape())) {
        throw cannotJoin(tile, mosaic, "its mask " + mask.info().name() + " has another shape");
      }
    }
  }

  private static List<List<Object>> masksOf(Tiling.Tile tile) {
    return tile.series().labels().stream()
        .map(
            mask ->
                List.<Object>of(mask.info().name(), mask.info().type(), mask.info().shape().c()))
        .toList();
  }

  private static ZigguratException cannotJoin(Tiling.Tile tile, ImageInfo mosaic, String why) {
    return new ZigguratException(
        "The tile %s cannot be joined into %s, as %s; keep the tiles apart with --mosaic tiles."
            .formatted(tile.name(), mosaic.name(), why));
  }

  /** An image's description in a larger frame, in which each of its voxels stays where it was. */
  private static ImageInfo framed(ImageInfo like, Coords shift, Coords shape) {
    Calibration calibration = like.calibration();
    for (Axis axis : Axis.ALL) {
      Spacing spacing = calibration.get(axis);
      double origin = spacing.origin() - spacing.step() * (double) shift.get(axis);
      calibration = calibration.with(axis, spacing.withOrigin(origin));
    }
    List<Modulo> folded = new ArrayList<>(like.metadata().modulos());
    folded.removeIf(
        modulo ->
            shift.get(modulo.axis()) != 0
                || shape.get(modulo.axis()) != like.shape().get(modulo.axis()));
    Metadata metadata =
        like.metadata()
            .with(facts -> facts.modulos(folded))
            .croppedTo(Box.at(Coords.ZEROS.minus(shift), shape), calibration);
    return like.withShape(shape).withCalibration(calibration).withMetadata(metadata);
  }

  /** Mosaics of the tiles' own stored levels, as far as all tiles have them. */
  private static List<Source> fusedLevels(ImageInfo like, Tiling tiling) {
    List<List<Source>> stored = new ArrayList<>();
    for (Tiling.Tile tile : tiling.tiles()) {
      stored.add(tile.series().image().reductions());
      if (stored.getLast().isEmpty()) {
        return List.of();
      }
    }
    List<Source> levels = new ArrayList<>();
    Coords full = tiling.tiles().getFirst().place().shape();
    for (int level = 0; level < stored.stream().mapToInt(List::size).min().orElseThrow(); level++) {
      Coords reduced = stored.getFirst().get(level).info().shape();
      List<Tiling.Tile> tiles = new ArrayList<>();
      for (Tiling.Tile tile : tiling.tiles()) {
        Series series = Series.of(stored.get(tiles.size()).get(level));
        tiles.add(new Tiling.Tile("", series, tile.position().times(reduced).floorDiv(full)));
      }
      Tiling small = Tiling.placed(tiles, tiling.background());
      ImageInfo info = Spacings.downsampled(like.withShape(shapeOf(tiling)), shapeOf(small));
      levels.add(new FusedSource(info, small, false, List::of));
    }
    return levels;
  }

  /** Those stored levels of the mosaic as it was in which no tile's move is over two pixels. */
  private static List<Source> levelsHiding(long move, Source mosaic, Coords shape) {
    Coords before = mosaic.info().shape();
    return shape.z() != before.z()
        ? List.of()
        : mosaic.reductions().stream()
            .filter(level -> move * level.info().shape().x() <= 2 * before.x())
            .toList();
  }
}
