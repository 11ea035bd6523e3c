/**
 * Reads N5 datasets and pyramids, with the metadata of n5-viewer, COSEM, Neuroglancer, ImageJ and
 * OME-NGFF. N5 lists dimensions with x first; they are reversed as they are parsed.
 */
@Internal
@NullMarked
package org.ziggurat.format.n5.read;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
