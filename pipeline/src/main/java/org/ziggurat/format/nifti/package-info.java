/**
 * NIfTI-1, NIfTI-2 and their forerunner Analyze 7.5, as one file or as a {@code .hdr} with an
 * {@code .img}, each of which may be compressed as a whole.
 */
@Internal
@NullMarked
package org.ziggurat.format.nifti;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
