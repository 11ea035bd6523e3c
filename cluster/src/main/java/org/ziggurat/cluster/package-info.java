/**
 * Runs a conversion's tasks on Apache Spark. The driver plans, claims the output and keeps the
 * journal. Executors make the same plan, and run batches of tasks in the same engine as one machine
 * does. Only {@code Spark*} classes and the accumulator use Spark.
 */
@Internal
@NullMarked
package org.ziggurat.cluster;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
