package org.ziggurat.app.cli;

import static org.ziggurat.settings.ByteSize.describe;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.ziggurat.Job;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;

/** Plans, images and results, as text for people. */
final class ConsoleText {
  private static final int MOST_PYRAMIDS = 8;

  private ConsoleText() {}

  static String plan(Job job, Plan plan, SizeEstimate size) {
    StringBuilder text = new StringBuilder();
    text.append(job.withoutSecrets().input()).append(" -> ").append(job.output());
    text.append(" (")
        .append(plan.format())
        .append(", ")
        .append(plan.describeCodecs())
        .append(")\n");
    plan.pyramids().stream().limit(MOST_PYRAMIDS).forEach(pyramid -> text.append(pyramid(pyramid)));
    if (plan.pyramids().size() > MOST_PYRAMIDS) {
      text.append("\nand ").append(plan.pyramids().size() - MOST_PYRAMIDS).append(" more images\n");
    }
    Costs costs = plan.costs();
    return text
        + "\n"
        + field(
            "reads",
            describe(costs.sourceBytesToRead())
                + " of a source of "
                + describe(costs.sourceBytes()))
        + field(
            "writes",
            describe(costs.outputBytes())
                + " before compression, in up to "
                + count(costs.files(), "file"))
        + field(
            "size",
            "about "
                + describe(size.outputBytes())
                + "; the source takes "
                + describe(size.sourceBytes())
                + " on disk")
        + field(
            "memory",
            "up to "
                + describe(costs.memoryBytes())
                + " of a budget of "
                + describe(costs.budgetBytes()))
        + field("scratch", describe(costs.scratchBytes()))
        + field("work", count(costs.tasks(), "task") + " on " + count(costs.threads(), "thread"));
  }

  static String growth(SizeEstimate.Growth growth) {
    return "Warning: "
        + growth.warning()
        + growth
            .choice()
            .map(each -> " %s %s: use %s.".formatted(each.name(), each.effect(), each.arguments()))
            .orElse("");
  }

  private static String pyramid(Pyramid pyramid) {
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("level", "t,c,z,y,x", "voxel z,y,x", "chunk", "shard")));
    for (Level level : pyramid.levels()) {
      rows.add(
          List.of(
              Integer.toString(rows.size() - 1),
              level.shape().toString(),
              voxelSize(level.calibration()),
              zyx(level.chunk()),
              level.shard().map(ConsoleText::zyx).orElse("none")));
    }
    String kind = pyramid.label().isPresent() ? "Labels " : "Image ";
    return "\n"
        + kind
        + pyramid.info().name()
        + ": "
        + pyramid.info().type()
        + ", reduced by "
        + pyramid.method()
        + "\n"
        + table(rows);
  }

  static String result(Job job, Progress result) {
    if (result.bytesWritten() == 0) {
      return job.output() + " was already complete.";
    }
    return (job.settings().has(Options.VERIFY) ? "Wrote and verified " : "Wrote ")
        + job.output()
        + ": "
        + count(result.levels().size(), "level")
        + (result.isResumed() ? ", " + resumed(result) + "; the rest took " : ", ")
        + describe(result.bytesWritten())
        + " from "
        + describe(result.sourceBytesRead())
        + " in "
        + duration(result.seconds())
        + ".";
  }

  static String resumed(Progress progress) {
    return "resumed at " + (int) (progress.fractionDoneEarlier() * 100) + "%";
  }

  static String voxelSize(Calibration calibration) {
    StringJoiner sizes = new StringJoiner(",");
    boolean physical = calibration.x().physical() || calibration.z().physical();
    for (Axis axis : Axis.SPATIAL) {
      sizes.add(
          calibration.get(axis).physical() == physical
              ? number(calibration.get(axis).step())
              : "?");
    }
    return sizes + (physical ? " µm" : " (no unit)");
  }

  static String number(double value) {
    return new BigDecimal(value, new MathContext(6)).stripTrailingZeros().toPlainString();
  }

  static String duration(double seconds) {
    long whole = Math.round(seconds);
    if (whole >= 3600) {
      return whole / 3600 + " h " + whole % 3600 / 60 + " min";
    }
    if (whole >= 60) {
      return whole / 60 + " min " + whole % 60 + " s";
    }
    long tenths = Math.round(seconds * 10);
    return tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10) + " s";
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  static String field(String name, String value) {
    return String.format("  %-10s %s", name, value) + "\n";
  }

  private static String zyx(Coords shape) {
    return shape.z() + "," + shape.y() + "," + shape.x();
  }

  private static String table(List<List<String>> rows) {
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        int column = i;
        int width = rows.stream().mapToInt(each -> each.get(column).length()).max().orElse(0);
        line.append("  ").append(row.get(i)).append(" ".repeat(width - row.get(i).length()));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
