package org.ziggurat.app.data;

/** The kind of system that the program runs on. */
public enum Host {
  WINDOWS,
  MACOS,
  OTHER;

  public static final Host HERE = named(System.getProperty("os.name", ""));

  private static Host named(String name) {
    return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : OTHER;
  }
}
