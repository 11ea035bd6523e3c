package org.ziggurat.fuzz;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;

/**
 * Damages one file of a target at a time, and collects every outcome of using it other than success
 * or a {@link ZigguratException}. A case depends on its seed alone.
 */
final class Fuzzer {
  /** Far beyond any sound case on a busy machine, so only a hang takes this long. */
  private static final long TIMEOUT_SECONDS = 20;

  private final List<Target> targets;
  private final Map<String, AssertionError> failures = new LinkedHashMap<>();
  private int refused;

  Fuzzer(Path folder) throws IOException {
    targets = Targets.writeIn(folder);
    for (Target target : targets) {
      target.use().run();
    }
  }

  /** The first case of each kind of fault. */
  List<AssertionError> failures() {
    return List.copyOf(failures.values());
  }

  /** How many cases ended in a {@link ZigguratException}. */
  int refused() {
    return refused;
  }

  /** Runs one case. After a hang it returns false, since that thread may still hold the files. */
  boolean run(long seed) throws IOException, InterruptedException {
    Mutator mutator = new Mutator(new SplittableRandom(seed));
    Target target = mutator.pick(targets);
    Path file;
    try (Stream<Path> files = Files.walk(target.folder())) {
      file = mutator.pick(files.filter(Files::isRegularFile).sorted().toList());
    }
    byte[] sound = Files.readAllBytes(file);
    Files.write(file, mutator.mutate(sound));
    FutureTask<Boolean> use =
        new FutureTask<>(
            () -> {
              target.use().run();
              return true;
            });
    Thread thread = Thread.ofPlatform().daemon().start(use);
    try {
      use.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof ZigguratException) {
        refused++;
      } else {
        report(seed, file, requireNonNull(e.getCause()));
      }
    } catch (TimeoutException hang) {
      hang.setStackTrace(thread.getStackTrace());
      report(seed, file, hang);
      return false;
    }
    Files.write(file, sound);
    return true;
  }

  private void report(long seed, Path file, Throwable fault) {
    List<StackTraceElement> place =
        Stream.of(fault.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("org.ziggurat"))
            .limit(2)
            .toList();
    failures.putIfAbsent(
        fault.getClass() + " " + place,
        new AssertionError("Seed " + seed + " in " + file + ": " + fault + " at " + place, fault));
  }
}
