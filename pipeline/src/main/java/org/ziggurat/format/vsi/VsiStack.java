package org.ziggurat.format.vsi;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.storage.StoragePath;

/** A stack's record in a VSI: what it is, and how its dimensions beyond x and y are arranged. */
final class VsiStack {
  /** What a stack shows. */
  enum Role {
    IMAGE,
    OVERVIEW,
    LABEL,
    /** A mask of the tissue, or a map or points of focus, which only steer the scanner. */
    AID
  }

  private static final int PLANE = 2002;
  private static final int SIZES = 2003;
  private static final int SETTINGS = 2005;
  private static final int DIMENSION = 2007;
  private static final int DATA_KIND = 2031;
  private static final int PIXELS = 1;
  private static final int MOST_DIMENSIONS = 16;

  // In the settings.
  private static final int NAME = 2030;
  private static final int PURPOSE = 2074;

  // In a dimension, and in its first entry.
  private static final int ENTRY = 2008;
  private static final int MEANING = 2023;

  // In a plane, and in its layout.
  private static final int PAGE = 2016;
  private static final int LAYOUT = 2018;
  private static final int OTHER_LAYOUT = 2037;
  private static final int RECTANGLE = 2053;
  private static final int TILE_ORIGIN = 2410;

  private final StoragePath file;
  private final VsiRecord record;

  VsiStack(StoragePath file, VsiRecord record) {
    this.file = file;
    this.record = record;
  }

  /** {@code clause} follows "a VSI file". */
  UnreadVariantException variant(String clause) {
    return new UnreadVariantException(file, "an Olympus VSI file " + clause);
  }

  /** The number in the name of its folder. */
  int id() {
    return record.index();
  }

  VsiRecord settings() {
    return record.child(SETTINGS);
  }

  String name() {
    return settings().child(NAME).text();
  }

  Role role() {
    long purpose = settings().child(PURPOSE).integer(0, 0);
    if (record.child(DATA_KIND).integer(0, PIXELS) != PIXELS || purpose == 2 || purpose == 4) {
      return Role.AID;
    }
    if (purpose == 256 || name().equalsIgnoreCase("Label")) {
      return Role.LABEL;
    }
    return purpose == 1 || name().equalsIgnoreCase("Overview") ? Role.OVERVIEW : Role.IMAGE;
  }

  /** Their index runs through the dimensions, the first fastest. */
  List<VsiRecord> planes() {
    return record.all(PLANE);
  }

  private VsiRecord inLayout(int tag) {
    VsiRecord first = record.child(PLANE);
    VsiRecord found = first.child(LAYOUT).child(tag);
    return found.exists() ? found : first.child(OTHER_LAYOUT).child(tag);
  }

  /** The height and width of a plane, each 0 if it is not stated. */
  Coords planeShape() {
    VsiRecord rectangle = inLayout(RECTANGLE);
    return Coords.zyx(1, rectangle.integer(3, 0), rectangle.integer(2, 0));
  }

  /** Where the tile of row 0 and column 0 begins in the image. */
  Coords tileOrigin() {
    VsiRecord origin = inLayout(TILE_ORIGIN);
    return new Coords(0, 0, 0, origin.integer(1, 0), origin.integer(0, 0));
  }

  /** The size of each dimension beyond x and y. */
  List<Long> sizes() {
    VsiRecord sizes = record.child(SIZES);
    return IntStream.range(0, MOST_DIMENSIONS)
        .mapToLong(k -> sizes.integer(k, -1))
        .takeWhile(size -> size >= 0)
        .boxed()
        .toList();
  }

  /** Nothing for a dimension of another kind, such as wavelength or phase. */
  Optional<Axis> axisOf(int dimension) {
    return switch ((int)
        record.child(DIMENSION, dimension).child(ENTRY).child(MEANING).integer(0, 0)) {
      case 1 -> Optional.of(Axis.Z);
      case 2 -> Optional.of(Axis.T);
      case 4 -> Optional.of(Axis.C);
      default -> Optional.empty();
    };
  }

  /** What describes one position along an axis; an empty record if nothing does. */
  VsiRecord entry(Axis axis, int position) {
    int dimension =
        IntStream.range(0, MOST_DIMENSIONS)
            .filter(k -> axisOf(k).equals(Optional.of(axis)))
            .findFirst()
            .orElse(-1);
    return record.child(DIMENSION, dimension).child(ENTRY, position);
  }

  /** The number of the TIFF page that holds a plane, if the VSI file itself does. */
  static OptionalInt pageOf(VsiRecord plane) {
    VsiRecord page = plane.child(PAGE);
    return page.exists() ? OptionalInt.of(page.index()) : OptionalInt.empty();
  }
}
