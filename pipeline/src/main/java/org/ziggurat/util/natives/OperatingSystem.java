package org.ziggurat.util.natives;

/** The systems for which native libraries are packed. Any other Unix counts as Linux. */
public enum OperatingSystem {
  WINDOWS,
  MACOS,
  LINUX;

  public static final OperatingSystem HERE = named(System.getProperty("os.name", ""));

  private static OperatingSystem named(String name) {
    return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : LINUX;
  }
}
