/**
 * Olympus FluoView's sets of files: a TIFF for each plane, with settings in text. An OIF keeps them
 * in a folder beside it, and an OIB in one compound file.
 */
@Internal
@NullMarked
package org.ziggurat.format.fluoview;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
