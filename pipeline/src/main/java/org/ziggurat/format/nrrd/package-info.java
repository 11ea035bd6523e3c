/** NRRD: a header of text, with the voxels after it or in one or more other files. */
@Internal
@NullMarked
package org.ziggurat.format.nrrd;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
