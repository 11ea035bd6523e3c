/**
 * The order of work: how a pyramid splits into stages, tasks, steps and reads, so that each source
 * block is read once within a memory budget. Pure geometry, with no I/O.
 */
@Internal
@NullMarked
package org.ziggurat.schedule;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.annotation.Internal;
