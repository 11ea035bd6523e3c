package org.ziggurat.app.data;

/**
 * The kind of system that the program runs on. The library has an enum like it, but that one is
 * internal, and the app uses only the library's public API.
 */
public enum Host {
  WINDOWS,
  MACOS,
  OTHER;

  public static final Host HERE = named(System.getProperty("os.name", ""));

  private static Host named(String name) {
    return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : OTHER;
  }
}
