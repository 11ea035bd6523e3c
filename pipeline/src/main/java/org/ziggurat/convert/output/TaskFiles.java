package org.ziggurat.convert.output;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.engine.IntermediateLevel;
import org.ziggurat.engine.Journal;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Stage;
import org.ziggurat.planner.StagePlan;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;

/** Knows which task writes each file of an output, so that a file that is lost names its task. */
public final class TaskFiles {
  private final Inventory inventory;
  private final List<ExecutionPlan.Part> parts;
  private final List<PlannedTable> tables;
  private final IdentityHashMap<Pyramid, Integer> numbers = new IdentityHashMap<>();

  public TaskFiles(Inventory inventory, ExecutionPlan plan) {
    this.inventory = inventory;
    parts = plan.parts();
    tables = plan.publicPlan().tables();
    plan.publicPlan().pyramids().forEach(pyramid -> numbers.put(pyramid, numbers.size()));
  }

  /** Nothing for metadata, and for a file that all tasks write into. */
  public Optional<Journal.TaskId> taskOf(String key) {
    return inventory.voxelFile(key).map(this::taskOf);
  }

  private Journal.TaskId taskOf(Inventory.VoxelFile file) {
    int pyramid = requireNonNull(numbers.get(file.pyramid()));
    for (StagePlan stagePlan : parts.get(pyramid).stages()) {
      Stage stage = stagePlan.stage();
      if (file.level() < stage.end()) {
        Coords index = file.corner().times(stage.factor(file.level())).floorDiv(stage.task());
        long number = stage.bounds().cells(stage.task()).shape().indexOf(index);
        return new Journal.TaskId(pyramid, stage.first(), number);
      }
    }
    throw new IllegalArgumentException("No stage builds level " + file.level());
  }

  /** The journalled tasks whose files are not all there any more, at their sizes. */
  public Set<Journal.TaskId> lostTasks(StoragePath root, FileJournal journal) throws IOException {
    Map<Journal.TaskId, Long> found = new HashMap<>();
    if (journal.hasTasks()) {
      new OwnedFiles(root, inventory)
          .forEachFile(
              (key, size) -> taskOf(key).ifPresent(task -> found.merge(task, size, Long::sum)));
    }
    return journal.tasksThatDiffer(found);
  }

  /** The journalled tasks whose residues are gone, although the next stage has yet to read them. */
  private Set<Journal.TaskId> tasksWithLostResidues(StoragePath root, FileJournal journal)
      throws IOException {
    Set<Journal.TaskId> lost = new HashSet<>();
    Set<String> present = new HashSet<>();
    if (journal.hasTasks()) {
      new OwnedFiles(root, Folders.WORK + "/residues", new WorkKeys(Inventory.EMPTY))
          .forEachFile(
              (key, size) -> present.add(size > 0 ? key.substring(Folders.WORK.length() + 1) : ""));
    }
    for (int pyramid = 0; pyramid < parts.size(); pyramid++) {
      List<StagePlan> stages = parts.get(pyramid).stages();
      Set<Journal.TaskId> done = journal.earlierTasks(pyramid);
      for (int index = 0; index + 1 < stages.size(); index++) {
        Stage stage = stages.get(index).stage();
        Stage next = stages.get(index + 1).stage();
        boolean isNeeded =
            done.stream().filter(task -> task.level() == next.first()).count() < next.taskCount();
        for (Journal.TaskId task : isNeeded ? done : Set.<Journal.TaskId>of()) {
          if (task.level() == stage.first()
              && !present.containsAll(IntermediateLevel.keysOf(pyramid, stage, task.number()))) {
            lost.add(task);
          }
        }
      }
    }
    return lost;
  }

  /** The journalled tasks whose measurements are gone. */
  private Set<Journal.TaskId> tasksWithLostMeasurements(StoragePath root, FileJournal journal)
      throws IOException {
    Set<Journal.TaskId> lost = new HashSet<>();
    if (tables.isEmpty() || !journal.hasTasks()) {
      return lost;
    }
    Set<String> present = new HashSet<>();
    new OwnedFiles(root, Folders.WORK + "/" + Folders.MEASUREMENTS, new WorkKeys(Inventory.EMPTY))
        .forEachFile((key, size) -> present.add(size > 0 ? key : ""));
    for (PlannedTable table : tables) {
      lost.addAll(journal.earlierTasks(table.image()));
      lost.addAll(journal.earlierTasks(table.mask()));
    }
    lost.removeIf(
        task ->
            task.level() > 0
                || present.contains(
                    Folders.WORK + "/" + Folders.measurements(task.pyramid(), task.number())));
    return lost;
  }

  /** Has the tasks that lost files done again, as after a purge of a cluster's scratch space. */
  public void redoLostTasks(StoragePath root, FileJournal journal, Store store) throws IOException {
    Set<Journal.TaskId> lost = lostTasks(root, journal);
    lost.addAll(tasksWithLostResidues(root, journal));
    lost.addAll(tasksWithLostMeasurements(root, journal));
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
