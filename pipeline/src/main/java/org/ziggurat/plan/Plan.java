package org.ziggurat.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;

/**
 * A conversion with every choice made.
 *
 * @param compression of every pyramid that is no {@linkplain Pyramid#copy copy} of its source's
 *     tiles
 * @param notes sentences on what the user may not expect
 * @param tables those that will be measured
 */
public record Plan(
    OutputFormat format,
    Compression compression,
    List<Pyramid> pyramids,
    Costs costs,
    List<String> notes,
    List<PlannedTable> tables) {
  public Plan {
    pyramids = List.copyOf(pyramids);
    notes = List.copyOf(notes);
    tables = List.copyOf(tables);
  }

  /** A plan that measures nothing. */
  public Plan(
      OutputFormat format,
      Compression compression,
      List<Pyramid> pyramids,
      Costs costs,
      List<String> notes) {
    this(format, compression, pyramids, costs, notes, List.of());
  }

  /** How the voxels are stored, in a few words: {@code gzip:1}, or {@code JPEG tiles copied}. */
  public String describeCodecs() {
    Set<String> codecs = new LinkedHashSet<>();
    for (Pyramid pyramid : pyramids) {
      Optional<TileCopy> copy = pyramid.copy();
      codecs.add(copy.isPresent() ? copy.get().codec() + " tiles copied" : compression.toString());
    }
    return String.join(" and ", codecs);
  }
}
