package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.natives.NativeFolders;

/** The native library that carries libjpeg-turbo and OpenJPEG, loaded on first use. */
public final class Leptonica {
  /**
   * Fits every function of up to three integers or pointers, which all supported platforms pass in
   * registers; a function ignores those that it does not take. Each further signature would take
   * milliseconds to link.
   */
  public static final FunctionDescriptor THREE_WORDS =
      FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);

  private static @Nullable String failure;
  private static final Optional<SymbolLookup> LIBRARY = load();

  private Leptonica() {}

  static boolean isAvailable() {
    return LIBRARY.isPresent();
  }

  /** Whether the library has loaded, and has a function. */
  public static boolean exports(String function) {
    return LIBRARY.flatMap(library -> library.find(function)).isPresent();
  }

  /** Why the library did not load, although it is packed for this system. */
  static Optional<ZigguratException> failure() {
    return Optional.ofNullable(failure).map(ZigguratException::new);
  }

  static MethodHandle function(String name, FunctionDescriptor signature) {
    return Linker.nativeLinker().downcallHandle(find(name), signature);
  }

  /** A function of {@link #THREE_WORDS}, for {@link #call}. */
  public static MethodHandle function(String name) {
    return function(name, THREE_WORDS);
  }

  public static long call(MethodHandle function, long first, long second, long third) {
    try {
      return (long) function.invokeExact(first, second, third);
    } catch (Throwable e) {
      throw new IllegalStateException("A native call failed", e);
    }
  }

  /** Memory that the library owns. */
  public static MemorySegment at(long address, long bytes) {
    return MemorySegment.ofAddress(address).reinterpret(bytes);
  }

  public static long address(String function) {
    return find(function).address();
  }

  private static MemorySegment find(String function) {
    if (!LeptonicaBuild.FUNCTIONS.contains(function)) {
      throw new IllegalArgumentException("Add " + function + " to LeptonicaBuild.FUNCTIONS");
    }
    return LIBRARY.orElseThrow().findOrThrow(function);
  }

  private static Optional<SymbolLookup> load() {
    LeptonicaBuild build = LeptonicaBuild.forThisMachine();
    if (!build.isPacked()) {
      return Optional.empty();
    }
    try {
      return Optional.of(NativeFolders.load("JPEG and JPEG 2000", build::load));
    } catch (ZigguratException e) {
      failure = e.getMessage();
      return Optional.empty();
    } catch (IllegalCallerException _) {
      return Optional.empty();
    }
  }
}
