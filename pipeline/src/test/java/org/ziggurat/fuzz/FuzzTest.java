package org.ziggurat.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs a fixed number of cases, or with {@code -Dfuzz.seconds} as many as fit in that time. The
 * cases' seeds count up from {@code -Dfuzz.seed}.
 */
class FuzzTest {
  private static final int CASES = 400;

  @Test
  void damagedFilesAreReadOrRefusedWithASentence(@TempDir Path folder) throws Exception {
    fuzz(folder);
  }

  static void fuzz(Path folder) throws IOException, InterruptedException {
    Fuzzer fuzzer = new Fuzzer(folder);
    long first = Long.getLong("fuzz.seed", 0);
    long seconds = Long.getLong("fuzz.seconds", 0);
    Instant end = Instant.now().plusSeconds(seconds);
    int cases = 0;
    boolean responds = true;
    while (responds && (seconds > 0 ? Instant.now().isBefore(end) : cases < CASES)) {
      responds = fuzzer.run(first + cases++);
    }
    if (seconds > 0) {
      System.out.println(
          cases + " cases from seed " + first + ", " + fuzzer.refused() + " refused");
    }
    assertAll(
        fuzzer.failures().stream()
            .map(
                failure ->
                    () -> {
                      throw failure;
                    }));
    assertThat(fuzzer.refused()).as("cases that did damage").isGreaterThan(cases / 10);
  }
}
