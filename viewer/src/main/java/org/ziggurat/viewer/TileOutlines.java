package org.ziggurat.viewer;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.shape.Line;
import org.ziggurat.image.Box;
import org.ziggurat.image.Tiling;

/**
 * A mosaic's tiles and seams, as the viewer draws them.
 *
 * @param seams the overlaps of each grade
 */
public record TileOutlines(List<Box> tiles, Map<Grade, List<Box>> seams) {
  private static final double GOOD_QUALITY = 0.6;

  /** How well the two sides of a seam agree. */
  public enum Grade {
    GOOD,
    WEAK,
    /** The overlap is blank, or its match contradicts the others. */
    UNMATCHED;

    static Grade of(Tiling.Seam seam) {
      return !seam.isUsed() ? UNMATCHED : seam.quality() >= GOOD_QUALITY ? GOOD : WEAK;
    }

    /** Its colour in the style sheet. */
    String styleClass() {
      return "seam-" + name().toLowerCase(Locale.ROOT);
    }
  }

  public static TileOutlines of(Tiling tiling) {
    List<Box> tiles = tiling.tiles().stream().map(Tiling.Tile::place).toList();
    Map<Grade, List<Box>> seams = new EnumMap<>(Grade.class);
    for (Tiling.Seam seam : tiling.seams()) {
      seams
          .computeIfAbsent(Grade.of(seam), _ -> new ArrayList<>())
          .add(tiles.get(seam.from()).intersect(tiles.get(seam.to())));
    }
    return new TileOutlines(tiles, seams);
  }

  public List<Box> seams(Grade grade) {
    return seams.getOrDefault(grade, List.of());
  }

  /** A short line in a grade's colour, for a legend. */
  public static Node swatch(Grade grade) {
    Group swatch = new Group(Controls.styled(new Line(0, 0, 16, 0), "seam", grade.styleClass()));
    swatch.getStylesheets().add(Controls.stylesheet());
    return swatch;
  }
}
