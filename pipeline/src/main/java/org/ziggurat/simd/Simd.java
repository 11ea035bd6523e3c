package org.ziggurat.simd;

/**
 * The Vector API is an incubator module, which a program that embeds Ziggurat may not have added.
 */
public final class Simd {
  public static final boolean AVAILABLE = isLoadable();

  private Simd() {}

  private static boolean isLoadable() {
    try {
      Class.forName("jdk.incubator.vector.Vector", false, Simd.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException _) {
      return false;
    }
  }
}
