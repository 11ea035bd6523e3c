package org.ziggurat.format.nd2;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.format.nd2.ExperimentLoop.Kind;

/** Finds the loops that arrange an ND2's frames. */
final class ExperimentTree {
  private static final Pattern DIMENSIONS = Pattern.compile("Dimensions:([^\\r\\n]{0,200})");
  private static final Pattern DIMENSION = Pattern.compile("\\b(T|XY|Z)'?\\((\\d{1,7})\\)");

  private boolean hasBranches;

  private ExperimentTree() {}

  /** The loops, outermost first. */
  static List<ExperimentLoop> loops(Nd2Contents contents, Consumer<String> notes) {
    ExperimentTree tree = new ExperimentTree();
    List<ExperimentLoop> loops = new ArrayList<>();
    List<Clx> roots = levelsIn(contents.experiment());
    if (!roots.isEmpty() && hasLoopList(contents.experiment())) {
      roots.forEach(root -> loops.addAll(tree.below(List.of(root))));
    } else {
      loops.addAll(tree.below(roots));
    }
    int frames = contents.frames().count();
    if (product(loops) == frames) {
      return loops;
    }
    // What was planned is not what was done, and the file's description may tell what was.
    List<ExperimentLoop> described = described(contents.texts(), loops);
    if (product(described) == frames
        && (tree.hasBranches
            || product(inner(described)) != product(inner(loops))
            || loops.isEmpty())) {
      return described;
    }
    if (tree.hasBranches || loops.isEmpty()) {
      notes.accept(
          (loops.isEmpty()
                  ? "The file does not say how its frames are arranged"
                  : "The loops of the acquisition differ from one part of it to the next")
              + ", so its frames are taken as time points, in the order of their acquisition.");
      return List.of(ExperimentLoop.of(Kind.OTHER, frames));
    }

    return loops;
  }

  /** How many frames some loops make; at most 2^40. */
  static long product(List<ExperimentLoop> loops) {
    return (long)
        Math.min(
            0x1p40, loops.stream().mapToDouble(ExperimentLoop::count).reduce(1, (a, b) -> a * b));
  }

  static List<ExperimentLoop> inner(List<ExperimentLoop> loops) {
    return loops.subList(Math.min(1, loops.size()), loops.size());
  }

  /** The oldest files list their loops side by side, outermost first, as LoopNo00 and so on. */
  private static boolean hasLoopList(Clx node) {
    return node.name().equals("LoopNo00")
        || node.children().stream().anyMatch(ExperimentTree::hasLoopList);
  }

  /** The topmost levels in a node, whatever wraps them. */
  private static List<Clx> levelsIn(Clx node) {
    if (node.children().stream().anyMatch(child -> child.name().equals("uLoopPars"))) {
      return List.of(node);
    }
    return node.children().stream()
        .filter(child -> !child.name().equals("vUnknownData"))
        .flatMap(child -> levelsIn(child).stream())
        .toList();
  }

  /** Where channels have loops of their own, a frame is stored for each step of the longest. */
  private List<ExperimentLoop> below(List<Clx> siblings) {
    List<List<ExperimentLoop>> branches = new ArrayList<>();
    for (Clx level : siblings) {
      List<ExperimentLoop> branch = new ArrayList<>();
      ExperimentLoop loop = ExperimentLoop.of(level);
      if (loop.count() > 0) {
        branch.add(loop);
      }
      if (loop.count() > 0 || level.whole("eType") == ExperimentLoop.CHANNELS) {
        branch.addAll(below(levelsIn(level.get("ppNextLevelEx"))));
      }
      branches.add(branch);
    }
    hasBranches |=
        branches.stream()
                .map(ExperimentTree::product)
                .filter(frames -> frames > 1)
                .distinct()
                .count()
            > 1;
    return branches.stream()
        .max(Comparator.comparingLong(ExperimentTree::product))
        .orElse(List.of());
  }

  /** The loops in a line such as "Dimensions: T(3) x XY(4) x Z(5)", with the steps of the plan. */
  private static List<ExperimentLoop> described(Clx texts, List<ExperimentLoop> planned) {
    Matcher line = DIMENSIONS.matcher(texts.value() instanceof String text ? text : "");
    List<ExperimentLoop> loops = new ArrayList<>();
    for (Matcher axis = DIMENSION.matcher(line.find() ? line.group(1) : ""); axis.find(); ) {
      Kind kind =
          axis.group(1).equals("T")
              ? Kind.TIME
              : axis.group(1).equals("Z") ? Kind.Z : Kind.POSITION;
      long count = Long.parseLong(axis.group(2));
      ExperimentLoop plan =
          planned.stream()
              .filter(loop -> loop.kind() == kind)
              .findFirst()
              .orElse(ExperimentLoop.of(kind, 0));
      loops.add(
          plan.count() == count ? plan : new ExperimentLoop(kind, count, plan.step(), List.of()));
    }
    for (int i = 0; loops.isEmpty() && i < texts.children().size(); i++) {
      loops.addAll(described(texts.children().get(i), planned));
    }
    return loops;
  }
}
