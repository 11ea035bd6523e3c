/**
 * Reads Leica's LIF and LOF files, and the XLEF experiments that point to files of single images.
 * All describe an image in the same XML, as strides through one block of memory.
 */
@Internal
@NullMarked
package org.ziggurat.format.lif;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
