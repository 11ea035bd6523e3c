/**
 * Loads the native libraries that are packed in jars. Each must first be written to a file, and the
 * temporary folder may be full, read-only or mounted noexec.
 */
@Internal
@NullMarked
package org.ziggurat.util.natives;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
