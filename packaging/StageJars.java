import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Copies the program's jar and those that its manifest names, less the native libraries of other
 * platforms. Usage: {@code StageJars MAIN_JAR FOLDER linux|macos|windows x64|arm64}.
 */
final class StageJars {
  private static final Pattern NATIVE = Pattern.compile(".*\\.(dll|dylib|jnilib|so(\\.\\d+)*)");

  /** The words by which libraries name platforms, in the folders of their jars. */
  private static final Map<String, Set<String>> SYSTEMS =
      Map.of(
          "linux", Set.of("linux"),
          "macos", Set.of("darwin", "osx", "macos", "macosx"),
          "windows", Set.of("win", "win32", "windows"),
          "other", Set.of("aix", "freebsd", "solaris", "android"));

  private static final Map<String, Set<String>> PROCESSORS =
      Map.of(
          "x64", Set.of("x64", "amd64", "x86_64"),
          "arm64", Set.of("arm64", "aarch64"),
          "other",
              Set.of(
                  "x86",
                  "i386",
                  "arm",
                  "ppc64",
                  "ppc64le",
                  "s390x",
                  "riscv64",
                  "mips64",
                  "loongarch64"));

  private StageJars() {}

  public static void main(String[] args) throws IOException {
    Path main = Path.of(args[0]);
    Path folder = Path.of(args[1]);
    Files.copy(main, folder.resolve(main.getFileName()), StandardCopyOption.REPLACE_EXISTING);
    try (JarFile jar = new JarFile(main.toFile())) {
      for (String name : jar.getManifest().getMainAttributes().getValue("Class-Path").split(" ")) {
        Path copy = folder.resolve(name);
        Files.createDirectories(copy.getParent());
        Files.copy(main.resolveSibling(name), copy);
        dropForeignLibraries(copy, args[2], args[3]);
      }
    }
  }

  private static void dropForeignLibraries(Path jar, String system, String processor)
      throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar);
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      for (Path entry :
          entries.filter(path -> NATIVE.matcher(path.toString()).matches()).toList()) {
        List<String> words =
            Arrays.asList(entry.getParent().toString().toLowerCase(Locale.ROOT).split("[/-]"));
        if (namesAnother(SYSTEMS, system, words) || namesAnother(PROCESSORS, processor, words)) {
          Files.delete(entry);
        }
      }
    }
  }

  private static boolean namesAnother(
      Map<String, Set<String>> kinds, String own, List<String> words) {
    return kinds.entrySet().stream()
        .anyMatch(
            kind ->
                !kind.getKey().equals(own) && words.stream().anyMatch(kind.getValue()::contains));
  }
}
