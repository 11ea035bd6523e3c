package org.ziggurat.settings;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.util.Internal;

/** What a conversion may use when the settings do not say. */
@Internal
public final class ResourceDefaults {
  private static final long MIB = 1 << 20;

  /**
   * Threads that read from a server mostly wait, so many are needed, however few the cores. The
   * engine's extra threads for slow storage would not do: they take a second to start, again for
   * each stage of each image, and get only the memory that the plan leaves over.
   */
  private static final int THREADS_FOR_A_SERVER = 32;

  /** The memory, or a container's limit where there is one. Asking reads several files. */
  private static final class Installed {
    static final long BYTES =
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
  }

  private ResourceDefaults() {}

  public static int threads(Settings settings, boolean readsRemotely) {
    return readsRemotely && !settings.has(Options.THREADS)
        ? Math.max(threads(settings), THREADS_FOR_A_SERVER)
        : threads(settings);
  }

  /** The share of a budget that holds bytes on their way to a server. */
  public static long uploadBytes(long budgetBytes) {
    return Math.min(budgetBytes / 4, 256 * MIB);
  }

  public static int threads(Settings settings) {
    return settings.get(Options.THREADS).orElse(Runtime.getRuntime().availableProcessors());
  }

  public static long budgetBytes(Settings settings) {
    Optional<Long> given = settings.get(Options.MEMORY);
    if (given.isPresent()) {
      return given.get();
    }
    return defaultBudget(Installed.BYTES, System.getenv());
  }

  /** Half of the memory, which leaves room for the JVM and for the system's file cache. */
  public static long defaultBudget(long installedBytes, Map<String, String> environment) {
    // SLURM does not always enforce a job's memory through a control group.
    long granted = number(environment, "SLURM_MEM_PER_NODE");
    if (granted == 0) {
      granted =
          number(environment, "SLURM_MEM_PER_CPU")
              * Math.max(1, number(environment, "SLURM_CPUS_ON_NODE"));
    }
    return (granted > 0 ? Math.min(installedBytes, granted * MIB) : installedBytes) / 2;
  }

  private static long number(Map<String, String> environment, String name) {
    try {
      return Math.max(0, Integer.parseInt(environment.getOrDefault(name, "0")));
    } catch (NumberFormatException _) {
      return 0;
    }
  }
}
