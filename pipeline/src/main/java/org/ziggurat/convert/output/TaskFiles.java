package org.ziggurat.convert.output;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.engine.Journal;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Stage;
import org.ziggurat.planner.StagePlan;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.storage.Store;

/** Knows which task writes each file of an output, so that a file that is lost names its task. */
public final class TaskFiles {
  private final Inventory inventory;
  private final List<ExecutionPlan.Part> parts;
  private final IdentityHashMap<Pyramid, Integer> numbers = new IdentityHashMap<>();

  public TaskFiles(Inventory inventory, ExecutionPlan blueprint) {
    this.inventory = inventory;
    parts = blueprint.parts();
    blueprint.publicPlan().pyramids().forEach(pyramid -> numbers.put(pyramid, numbers.size()));
  }

  /** Nothing for metadata, and for a file that all tasks write into. */
  public Optional<Journal.TaskId> taskOf(String key) {
    return inventory.voxelFile(key).map(this::taskOf);
  }

  private Journal.TaskId taskOf(Inventory.VoxelFile file) {
    int pyramid = requireNonNull(numbers.get(file.pyramid()));
    for (StagePlan schedule : parts.get(pyramid).stages()) {
      Stage stage = schedule.stage();
      if (file.level() < stage.end()) {
        Coords index = file.corner().times(stage.factor(file.level())).floorDiv(stage.task());
        long number = stage.bounds().cells(stage.task()).shape().indexOf(index);
        return new Journal.TaskId(pyramid, stage.first(), number);
      }
    }
    throw new IllegalArgumentException("No stage builds level " + file.level());
  }

  /** The journalled tasks whose files are not all there any more, at their sizes. */
  public Set<Journal.TaskId> lostTasks(Path root, FileJournal journal) throws IOException {
    Map<Journal.TaskId, Long> found = new HashMap<>();
    if (journal.hasTasks()) {
      new OwnedFiles(root, inventory)
          .forEachFile(
              (key, size) -> taskOf(key).ifPresent(task -> found.merge(task, size, Long::sum)));
    }
    return journal.tasksThatDiffer(found);
  }

  /** Has the tasks that lost files done again, as after a purge of a cluster's scratch space. */
  public void redoLostTasks(Path root, FileJournal journal, Store store) throws IOException {
    Set<Journal.TaskId> lost = lostTasks(root, journal);
    if (lost.isEmpty()) {
      return;
    }
    // A later stage reads residues that are gone by now, so its whole pyramid is built again.
    Set<Integer> pyramids =
        lost.stream()
            .filter(task -> task.level() > 0)
            .map(Journal.TaskId::pyramid)
            .collect(Collectors.toSet());
    journal.forget(task -> lost.contains(task) || pyramids.contains(task.pyramid()));
    List<String> stale = new ArrayList<>();
    new OwnedFiles(root, inventory)
        .forEachFile((key, _) -> taskOf(key).filter(lost::contains).ifPresent(_ -> stale.add(key)));
    stale.forEach(store::delete);
  }
}
