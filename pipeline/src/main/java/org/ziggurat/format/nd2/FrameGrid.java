package org.ziggurat.format.nd2;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ziggurat.format.nd2.ExperimentLoop.Kind;

/** Which position, time point and z each frame belongs to. The outermost loop is the slowest. */
final class FrameGrid {
  private final List<ExperimentLoop> loops;
  private final int frames;

  FrameGrid(List<ExperimentLoop> planned, int stored, Consumer<String> notes) {
    loops = new ArrayList<>(planned);
    long total = ExperimentTree.product(planned);
    long round = ExperimentTree.product(ExperimentTree.inner(planned));
    // A time loop that runs for a stated time may get further than was reckoned.
    if (stored >= total + round && loops.getFirst().kind() == Kind.TIME) {
      total = stored - stored % round;
      loops.set(
          0, new ExperimentLoop(Kind.TIME, total / round, loops.getFirst().step(), List.of()));
    }
    frames = (int) Math.min(total, stored);
    if (stored < total) {
      notes.accept(
          "The acquisition was stopped early: %d of the %d frames that were planned are missing."
              .formatted(total - stored, total));
    } else if (stored > total) {
      notes.accept(
          "The file holds more frames than its loops account for; the last %d are left out."
              .formatted(stored - total));
    }
  }

  int frames() {
    return frames;
  }

  /** The loop over something, if there is just one. */
  Optional<ExperimentLoop> only(Kind kind) {
    List<ExperimentLoop> found =
        loops.stream().filter(loop -> axisOf(loop) == kind && loop.count() > 1).toList();
    return found.size() == 1
        ? Optional.of(found.getFirst())
        : loops.stream().filter(loop -> found.isEmpty() && loop.kind() == kind).findFirst();
  }

  /** Whether t runs over something other than time, or over several loops. */
  boolean foldsIntoTime() {
    return loops.size() > 1
        && loops.stream().anyMatch(loop -> loop.kind() == Kind.OTHER && loop.count() > 1);
  }

  /** A frame's index along time, position or z. Loops of one kind make one index. */
  int index(int frame, Kind kind) {
    long index = 0;
    long scale = 1;
    long rest = frame;
    for (int level = loops.size() - 1; level >= 0 && rest > 0; level--) {
      ExperimentLoop loop = loops.get(level);
      if (axisOf(loop) == kind) {
        index += rest % loop.count() * scale;
        scale *= loop.count();
      }
      rest /= loop.count();
    }
    return (int) index;
  }

  private static Kind axisOf(ExperimentLoop loop) {
    return loop.kind() == Kind.OTHER ? Kind.TIME : loop.kind();
  }
}
