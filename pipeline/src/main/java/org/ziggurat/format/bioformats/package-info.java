/**
 * Vendor formats, through the Bio-Formats plug-in. Its classes live in a loader of their own, and
 * are reached only through the interfaces in {@code Api}.
 *
 * <p>Bio-Formats prefers a blank plane to an error. {@code TruncationCheck}, {@code PlaneReader}
 * and {@code BioFormatsLog} each turn one kind of such silence back into an error.
 */
@Internal
@NullMarked
package org.ziggurat.format.bioformats;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
