/**
 * What an output records of itself: its source, its settings, which files are Ziggurat's, and
 * checksums of its voxels and its metadata. {@code docs/safety.md} gives the JSON.
 */
@Internal
@NullMarked
package org.ziggurat.receipt;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
