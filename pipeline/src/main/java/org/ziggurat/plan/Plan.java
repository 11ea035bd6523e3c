package org.ziggurat.plan;

import java.util.List;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;

/**
 * A conversion with every choice made.
 *
 * @param notes sentences on what the user may not expect
 */
public record Plan(
    OutputFormat format,
    Compression compression,
    List<Pyramid> pyramids,
    Costs costs,
    List<String> notes) {
  public Plan {
    pyramids = List.copyOf(pyramids);
    notes = List.copyOf(notes);
  }
}
