/**
 * Runs a conversion's tasks on Apache Spark. The driver plans, claims the output and keeps the
 * journal. Executors plan alike, and put lots of tasks through the same engine as one machine does.
 * Only the classes named for Spark know of it.
 */
@Internal
@NullMarked
package org.ziggurat.cluster;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
