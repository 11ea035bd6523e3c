package org.ziggurat.util.simd;

/** The Vector API is an incubator module, which the JVM leaves out unless it is asked for. */
public final class Simd {
  private static final String MODULE = "jdk.incubator.vector";

  /** Reading this loads the module, if that is possible. */
  public static final boolean AVAILABLE =
      ModuleLayer.boot().findModule(MODULE).isPresent() || load();

  private Simd() {}

  /**
   * Naming the module at start-up prints a warning, and costs every run the JVM's cached start. So
   * the application's manifest opens the internal class by which the JDK loads its own optional
   * modules. A program that embeds the library passes {@code --add-modules} instead. The module's
   * classes cannot be in the start-up cache, which JDK 25 fails to build with them.
   */
  private static boolean load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, MODULE);
      return true;
    } catch (ReflectiveOperationException _) {
      return false;
    }
  }
}
