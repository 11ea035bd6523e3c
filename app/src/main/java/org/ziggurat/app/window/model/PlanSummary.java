package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.settings.ByteSize;

/**
 * A plan in words.
 *
 * @param headline the one line to read before pressing Convert
 * @param levels of one image: each one's shape as the name, and its voxel size as the value
 */
public record PlanSummary(String headline, List<Fact> levels, List<Fact> facts, List<Note> notes) {
  static final PlanSummary EMPTY = new PlanSummary("", List.of(), List.of(), List.of());

  private static final long MANY_FILES = 100_000;

  /** Details the given series of the output, or the first if there is no such series. */
  static PlanSummary of(
      Plan plan, int series, OutputStatus outputStatus, Optional<SizeEstimate> estimate) {
    Costs costs = plan.costs();
    Pyramid pyramid =
        plan.pyramids().stream()
            .filter(each -> each.series() == series && each.label().isEmpty())
            .findFirst()
            .orElse(plan.pyramids().getFirst());
    boolean flat = pyramid.info().shape().z() == 1;
    List<Fact> levels =
        pyramid.levels().stream()
            .map(
                level ->
                    new Fact(
                        NumberText.shape(level.shape(), flat),
                        NumberText.voxel(level.calibration(), flat)))
            .toList();
    String size =
        estimate
            .map(each -> "about " + ByteSize.describe(each.outputBytes()))
            .orElse("up to " + ByteSize.describe(costs.outputBytes()));
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("Format", plan.format() + ", " + plan.describeCodecs()));
    long images = plan.pyramids().stream().filter(each -> each.label().isEmpty()).count();
    if (plan.pyramids().size() > 1) {
      long masks = plan.pyramids().size() - images;
      facts.add(
          new Fact(
              "Holds",
              NumberText.count(images, "image")
                  + (masks > 0 ? ", " + NumberText.count(masks, "mask") : "")));
    }
    facts.add(new Fact("Chunks", NumberText.shape(pyramid.levels().getFirst().chunk(), flat)));
    facts.add(new Fact("Size", size + " in " + NumberText.count(costs.files(), "file")));
    estimate.ifPresent(
        each -> facts.add(new Fact("Source", ByteSize.describe(each.sourceBytes()) + " on disk")));
    outputStatus
        .freeBytes()
        .ifPresent(free -> facts.add(new Fact("Free space", ByteSize.describe(free))));
    facts.add(
        new Fact(
            "Memory",
            ByteSize.describe(costs.memoryBytes())
                + ", "
                + NumberText.count(costs.threads(), "thread")));
    if (costs.scratchBytes() > 0) {
      facts.add(new Fact("Scratch", ByteSize.describe(costs.scratchBytes())));
    }
    facts.add(
        new Fact("Reads", ByteSize.describe(costs.sourceBytesToRead()) + ", " + passes(costs)));
    return new PlanSummary(
        NumberText.count(levels.size(), "level") + " · " + size,
        levels,
        facts,
        notes(plan, outputStatus, estimate));
  }

  private static String passes(Costs costs) {
    return costs.sourceBytesToRead() <= costs.sourceBytes()
        ? "in one pass"
        : String.format(
            Locale.ROOT,
            "%.1f times the source",
            (double) costs.sourceBytesToRead() / (double) costs.sourceBytes());
  }

  private static List<Note> notes(
      Plan plan, OutputStatus outputStatus, Optional<SizeEstimate> estimate) {
    OptionalLong freeBytes = outputStatus.freeBytes();
    Costs costs = plan.costs();
    List<Note> notes = new ArrayList<>();
    if (!outputStatus.writable()) {
      notes.add(Note.warning("You may not write in this folder; choose another."));
    }
    long needed =
        estimate.map(SizeEstimate::outputBytes).orElse(costs.outputBytes()) + costs.scratchBytes();
    if (freeBytes.isPresent() && needed > freeBytes.getAsLong()) {
      notes.add(
          Note.warning(
              "The result may not fit: it takes "
                  + (estimate.isPresent() ? "about " : "")
                  + ByteSize.describe(needed)
                  + (estimate.isPresent() ? ", and " : " before compression, and ")
                  + ByteSize.describe(freeBytes.getAsLong())
                  + " is free."));
    }
    if (costs.files() >= MANY_FILES) {
      notes.add(
          Note.warning(
              NumberText.count(costs.files(), "file")
                  + " are slow to copy and to back up. Shards or larger chunks make fewer."));
    }
    plan.notes().forEach(text -> notes.add(Note.info(text)));
    return notes;
  }
}
