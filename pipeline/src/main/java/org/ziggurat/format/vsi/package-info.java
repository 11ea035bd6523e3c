/**
 * Reads Olympus's and Evident's cellSens VSI. A {@code .vsi} file is a TIFF of previews with a tree
 * of records that describes some stacks. A large stack's tiles are in an ETS file, in a folder
 * beside it; a small one's planes are further pages of the TIFF.
 */
@Internal
@NullMarked
package org.ziggurat.format.vsi;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
