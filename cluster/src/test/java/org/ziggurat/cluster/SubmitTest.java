package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.FileServer;
import scala.Tuple2;

/** The jar, started as {@code spark-submit} starts it. */
@Tag("slow")
class SubmitTest {
  @TempDir Path folder;

  private void submit(SparkConf conf, String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(List.of(LocalSpark.QUICK_JVM.split(" ")));
    // Spark hides this by default. As an argument, it would hide the whole command line with it.
    command.add("-Dspark.test.password=hush3");
    command.addAll(
        List.of("-cp", LocalSpark.HOME + "/jars/*", "org.apache.spark.deploy.SparkSubmit"));
    for (Tuple2<String, String> setting : conf.getAll()) {
      command.addAll(List.of("--conf", setting._1() + "=" + setting._2()));
    }
    command.addAll(List.of(LocalSpark.JAR, "convert"));
    command.addAll(List.of(arguments));
    Path log = folder.resolve("log");
    Process driver =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertThat(driver.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      driver.descendants().forEach(ProcessHandle::destroyForcibly);
      driver.destroyForcibly();
    }
    assertThat(driver.exitValue()).as(Files.readString(log)).isZero();
  }

  @Test
  void aPasswordAndASignatureReachNeitherSparksEventsNorItsLog() throws Exception {
    Images.write(folder.resolve("in.zarr"), VoxelType.UINT8, List.of(Coords.zyx(2, 64, 64)));
    Path events = Files.createDirectory(folder.resolve("events"));
    SparkConf conf =
        LocalSpark.conf()
            .setMaster("local[1]")
            .set("spark.log.level", "INFO")
            .set("spark.eventLog.enabled", "true")
            .set("spark.eventLog.dir", events.toString())
            .set("spark.eventLog.compress", "false")
            .set("spark.eventLog.rolling.enabled", "false");
    try (FileServer server = new FileServer(folder)) {
      server.require("sig=hush1", "me:hush2");
      submit(conf, server.url("in.zarr?sig=hush1").replace("//", "//me:hush2@"), "out.zarr");
    }
    assertThat(Folders.list(events).getFirst())
        .content()
        .contains("sun.java.command", "Stage 1 of the pyramid")
        .doesNotContain("hush");
    assertThat(folder.resolve("log")).content().doesNotContain("hush");
  }

  @Test
  void twoExecutorsGiveTheLocalResultAndReadTheSourceOnce() throws Exception {
    submit(
        LocalSpark.conf(), TwoStageImage.INPUT.toString(), "out.zarr", "--report", "report.json");
    assertThat(folder.resolve("out")).content().startsWith("Wrote out.zarr: 4 levels");
    Images.assertSameOutput(folder.resolve("out.zarr"), TwoStageImage.EXPECTED);
    TwoStageImage.assertCountedOnce(folder.resolve("report.json"));
  }

  @Test
  void theJarHoldsNoWindowAndNoClassThatSparkHas() throws IOException {
    Set<String> own = classesIn(Path.of(LocalSpark.JAR));
    assertThat(own)
        .contains("org/ziggurat/app/cli/Cli.class")
        .noneMatch(
            name -> name.matches("(javafx|org/ziggurat/(viewer|app/window)|software/amazon)/.*"));
    for (Path jar : Folders.list(LocalSpark.HOME.resolve("jars"))) {
      assertThat(classesIn(jar).stream().filter(own::contains)).as(jar.toString()).isEmpty();
    }
  }

  private static Set<String> classesIn(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      return file.stream()
          .map(JarEntry::getName)
          .filter(name -> name.endsWith(".class"))
          .collect(Collectors.toSet());
    }
  }
}
