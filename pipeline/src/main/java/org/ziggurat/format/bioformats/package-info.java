/**
 * Reads vendor formats through the Bio-Formats plug-in. Its classes have a class loader of their
 * own, and are called through the interfaces in {@code Api}.
 *
 * <p>Bio-Formats often returns a blank plane for a damaged file. {@code TruncationCheck}, {@code
 * PlaneReader} and {@code BioFormatsLog} each detect one such case and report an error.
 */
@Internal
@NullMarked
package org.ziggurat.format.bioformats;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
