package org.ziggurat.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.ziggurat.storage.Folders;

/** Spark with two executor processes, on the loopback interface alone. */
final class LocalSpark {
  static final Path HOME = Path.of(System.getenv("SPARK_HOME"));
  static final String JAR = System.getProperty("cluster.jar");

  /** These JVMs live for seconds, and most of that is starting. */
  static final String QUICK_JVM = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData";

  private LocalSpark() {}

  static SparkConf conf() throws IOException {
    Files.writeString(HOME.resolve("RELEASE"), "Tells Spark that its jars are in jars/.\n");
    Folders.delete(HOME.resolve("work"));
    return new SparkConf(false)
        .setMaster("local-cluster[2,1,1024]")
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.ui.enabled", "false")
        .set("spark.master.rest.enabled", "false")
        .set("spark.executor.extraJavaOptions", QUICK_JVM);
  }
}
