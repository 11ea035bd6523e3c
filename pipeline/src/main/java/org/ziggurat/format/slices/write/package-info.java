/**
 * Writes a folder with one plain TIFF file for each plane, and reads such a folder back with what
 * its manifest adds: names, colours, position and time step.
 */
@Internal
@NullMarked
package org.ziggurat.format.slices.write;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
