/**
 * The file formats, one package each. A new one implements {@link org.ziggurat.format.InputFormat}
 * or {@link org.ziggurat.format.OutputDriver}, and takes one line in {@code format.registry}.
 */
@Internal
@NullMarked
package org.ziggurat.format;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
