/**
 * DICOM (PS3.3, PS3.5 and PS3.10): whole slides, and stacks of slices.
 *
 * <p>A file is an instance, whose header is followed by frames. Instances that share a series are
 * gathered, and each frame becomes a {@link org.ziggurat.format.pieces.Piece}. Nearly any attribute
 * may identify a patient, so the parser keeps only those of {@code DicomTag}, and no message quotes
 * a file's own text.
 */
@Internal
@NullMarked
package org.ziggurat.format.dicom;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
