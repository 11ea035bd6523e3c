/**
 * What NIfTI, NRRD, MRC, DeltaVision, Gatan's files and raw binary have in common: one array with
 * no gaps, stored as it is or as one compressed stream. A format describes it as a {@link
 * org.ziggurat.format.volume.DenseArray} in some {@link org.ziggurat.format.volume.StoredRun}s, and
 * {@link org.ziggurat.format.volume.DenseSource} makes an image of those.
 */
@Internal
@NullMarked
package org.ziggurat.format.volume;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
