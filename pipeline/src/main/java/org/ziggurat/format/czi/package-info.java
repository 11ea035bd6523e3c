/**
 * Zeiss CZI. A file is a chain of segments. Pixels are in sub-blocks, each a rectangle at some
 * index along up to twelve dimensions, and a directory lists them all. The directory alone decides
 * what images there are; the XML only describes them.
 */
@Internal
@NullMarked
package org.ziggurat.format.czi;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
