package org.ziggurat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.settings.Settings;

/** What the library promises to programs that depend on it. */
class LibraryTest {
  private static List<String> matches(String regex, Path file) throws IOException {
    return Pattern.compile(regex)
        .matcher(Files.readString(file))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  @Test
  void documentedExampleCompilesAndConverts(@TempDir Path folder) throws Exception {
    String example = matches("(?s)```java\n(.*?)```", Path.of("../docs/library.md")).getFirst();
    Path source = Files.writeString(folder.resolve("Convert.java"), example);
    String output = folder.resolve("cells.ome.zarr").toString();
    Path log = folder.resolve("log");

    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-classpath",
                System.getProperty("java.class.path"),
                source.toString(),
                Ziggurat.SAMPLE,
                output)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    assertThat(java.waitFor()).as(Files.readString(log)).isZero();
    assertThat(Files.readString(log)).containsPattern("Wrote [1-9]\\d* bytes");
    assertThat(example.lines()).hasSizeLessThanOrEqualTo(10);
    try (Verification check =
        Verification.againstSource(Ziggurat.SAMPLE, output, Settings.DEFAULTS)) {
      check.run();
    }
  }

  @Test
  void javadocCoversExactlyThePackagesThatAreNotInternal() throws IOException {
    Path sources = Path.of("src/main/java");
    List<String> published = new ArrayList<>();
    try (Stream<Path> files = Files.walk(sources)) {
      for (Path info : files.filter(file -> file.endsWith("package-info.java")).toList()) {
        if (!Files.readAllLines(info).contains("@Internal")) {
          published.add(sources.relativize(info.getParent()).toString().replace('\\', '/'));
        }
      }
    }
    assertThat(matches("<sourceFileInclude>(.*)/\\*\\.java<", Path.of("pom.xml")))
        .as("the Javadoc's packages in pipeline/pom.xml")
        .containsExactlyInAnyOrderElementsOf(published);
  }
}
