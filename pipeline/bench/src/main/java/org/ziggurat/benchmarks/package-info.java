/** JMH benchmarks of the kernels, and a timer for reading. {@code pipeline/bench/run} runs them. */
@NullMarked
package org.ziggurat.benchmarks;

import org.jspecify.annotations.NullMarked;
