package org.ziggurat.cluster;

import java.time.Duration;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.internal.config.ConfigEntry;
import org.jspecify.annotations.Nullable;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.error.ZigguratException;

/** Spark's executors. Spark is started only when there is a batch to do. */
final class SparkExecutorPool implements ExecutorPool, AutoCloseable {
  /** How long no batch may be running before the job fails. Spark itself would wait for ever. */
  static final String IDLE_TIMEOUT = "spark.ziggurat.idleTimeout";

  private static final String REDACTION = "spark.redaction.regex";

  /** A web address with a user or a query, as the driver's command line may hold. */
  private static final String PRIVATE_URL = "(?is:https?://.*[@?])";

  private final SparkConf conf;
  private @Nullable JavaSparkContext context;

  SparkExecutorPool(SparkConf conf) {
    this.conf = conf;
  }

  @Override
  public int coresPerBatch() {
    return conf.getInt("spark.task.cpus", 1);
  }

  @Override
  public Round start(ExecutorJob job, List<TaskBatch> batches) {
    try {
      Duration timeout = Duration.ofSeconds(conf.getTimeAsSeconds(IDLE_TIMEOUT, "10min"));
      return new SparkRound(context(), job, batches, timeout);
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      throw new ZigguratException(
          "Cannot start the job on Spark ("
              + SparkRound.firstLine(e)
              + "); check the master and the options given to spark-submit.",
          e);
    }
  }

  JavaSparkContext context() {
    if (context == null) {
      conf.setIfMissing("spark.app.name", "Ziggurat")
          .setIfMissing("spark.log.level", "WARN")
          // Java opens only ASCII paths in the C locale, which is what a worker often has.
          .setIfMissing("spark.executorEnv.LC_ALL", "C.UTF-8")
          // The limit is on the sum of all results, though each is dropped once it is journalled.
          .setIfMissing("spark.driver.maxResultSize", "0");
      // Spark shows that command line in its pages and its event log, unless this matches it.
      String usual = ConfigEntry.findEntry(REDACTION).defaultValueString();
      conf.set(REDACTION, PRIVATE_URL + "|" + conf.get(REDACTION, usual));
      context = new JavaSparkContext(conf);
    }
    return context;
  }

  @Override
  public void close() {
    if (context != null) {
      context.close();
    }
  }
}
