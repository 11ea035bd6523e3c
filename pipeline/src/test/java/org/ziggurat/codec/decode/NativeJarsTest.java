package org.ziggurat.codec.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.storage.Folders;
import org.ziggurat.util.natives.CoffSymbols;
import org.ziggurat.util.natives.NativeLibrary;
import org.ziggurat.util.natives.OperatingSystem;

/** Reads the native libraries of every platform that has an installer, on whichever this runs. */
class NativeJarsTest {
  /** What each system has. The Java runtime brings Windows' VCRUNTIME140. */
  private static final String PART_OF_THE_SYSTEM =
      "(?i)(kernel32|user32|gdi32|msvcrt|vcruntime140|api-ms-win-crt-.*)\\.dll"
          + "|/usr/lib/libSystem\\.B\\.dylib|/System/Library/Frameworks/.*"
          + "|(libc|libm|libdl|libpthread|ld-linux-.*)\\.so\\.\\d";

  /** The class path, and the jars that the build copies for other platforms. */
  private static URLClassLoader jars;

  @BeforeAll
  static void openJars() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : Folders.list(Path.of("target", "native-jars"))) {
      urls.add(jar.toUri().toURL());
    }
    jars = new URLClassLoader(urls.toArray(URL[]::new), NativeJarsTest.class.getClassLoader());
  }

  @AfterAll
  static void closeJars() throws IOException {
    jars.close();
  }

  private static byte[] read(String resource) throws IOException {
    try (InputStream packed = jars.getResourceAsStream(resource.replaceFirst("^/", ""))) {
      assertThat(packed).as(resource).isNotNull();
      return packed.readAllBytes();
    }
  }

  @ParameterizedTest
  @CsvSource({"WINDOWS,x86_64", "MACOS,x86_64", "MACOS,arm64", "LINUX,x86_64", "LINUX,arm64"})
  void leptonicaHasEveryFunctionAndLoadsWhatItNeeds(OperatingSystem system, String processor)
      throws IOException {
    List<String> loaded = new ArrayList<>();
    List<String> resources = new LeptonicaBuild(system, processor).resources();
    for (String resource : resources) {
      assertThat(new NativeLibrary(read(resource)).needs)
          .isNotEmpty()
          .allMatch(needed -> needed.matches(PART_OF_THE_SYSTEM) || loaded.contains(needed));
      loaded.add(resource.substring(resource.lastIndexOf('/') + 1));
    }
    byte[] library = read(resources.getLast());
    if (system == OperatingSystem.WINDOWS) {
      CoffSymbols symbols = new CoffSymbols(library);
      assertThat(LeptonicaBuild.FUNCTIONS).allMatch(name -> symbols.offsetOf(name).isPresent());
      assertThat(new NativeLibrary(library).exports).contains("pixDestroy");
    } else {
      assertThat(new NativeLibrary(library).exports).containsAll(LeptonicaBuild.FUNCTIONS);
    }
  }

  @Test
  void aFunctionThatIsNotListedCannotBeLookedUp() {
    assertThatThrownBy(() -> Leptonica.address("pixCreate")).hasMessageContaining("FUNCTIONS");
  }

  @ParameterizedTest
  @CsvSource({
    "win/amd64,      windows/amd64,  windows-x86_64, windows/x64, '',  dll",
    "darwin/x86_64,  darwin/x86_64,  osx-x86_64,     macos/x64,   lib, dylib",
    "darwin/aarch64, darwin/aarch64, osx-aarch64,    macos/arm64, lib, dylib",
    "linux/amd64,    linux/amd64,    linux-x86_64,   linux/x64,   lib, so",
    "linux/aarch64,  linux/aarch64,  linux-aarch64,  linux/arm64, lib, so"
  })
  void theBindingsFindTheirMethodsAndNeedOnlyTheSystem(
      String zstd, String lz4, String deflate, String lwjgl, String prefix, String ending)
      throws Exception {
    check(
        "%s/libzstd-jni-%s.%s".formatted(zstd, ZstdVersion.VERSION, ending),
        ZstdCompressCtx.class.getName(),
        ZstdDecompressCtx.class.getName());
    check("net/jpountz/util/%s/liblz4-java.%s".formatted(lz4, ending), "net.jpountz.lz4.LZ4JNI");
    // It registers its methods as it loads.
    assertThat(
            selfContained("native/%s/%sjlibdeflate.%s".formatted(deflate, prefix, ending)).exports)
        .contains("JNI_OnLoad");
    check("%s/org/lwjgl/%slwjgl.%s".formatted(lwjgl, prefix, ending), "org.lwjgl.system.JNI");
  }

  private static NativeLibrary selfContained(String resource) throws IOException {
    NativeLibrary library = new NativeLibrary(read(resource));
    assertThat(library.needs).as(resource).allMatch(needed -> needed.matches(PART_OF_THE_SYSTEM));
    return library;
  }

  private static void check(String resource, String... bindings) throws Exception {
    NativeLibrary library = selfContained(resource);
    List<String> wanted = new ArrayList<>();
    for (String binding : bindings) {
      for (Method method : Class.forName(binding, false, jars).getDeclaredMethods()) {
        if (Modifier.isNative(method.getModifiers())) {
          String name = (binding + "." + method.getName()).replace("_", "_1");
          wanted.add("Java_" + name.replace('.', '_'));
        }
      }
    }
    // An overloaded method's symbol goes on with its parameters, after two underscores.
    Set<String> exported =
        library.exports.stream()
            .map(name -> name.replaceFirst("__.*", ""))
            .collect(Collectors.toSet());
    assertThat(wanted).as(resource).isNotEmpty().allMatch(exported::contains);
  }
}
