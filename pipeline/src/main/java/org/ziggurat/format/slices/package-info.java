/**
 * Folders with a file for each plane or stack. A pattern says where each name puts its file. When
 * the user gives none, one is inferred and then applied in the same way, so that the pattern shown
 * always reproduces the result.
 */
@Internal
@NullMarked
package org.ziggurat.format.slices;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
