package org.ziggurat.convert;

import java.util.List;
import org.ziggurat.convert.output.Output;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.kernel.statistics.Summary;

/** Who does a job's tasks: this process's threads, or a cluster. */
@FunctionalInterface
public interface TaskRunner {
  /** Does every task that the builder's journal lacks, and returns a summary of each pyramid. */
  List<Summary> build(PreparedJob job, PyramidBuilder builder, Output.Claim claim);
}
