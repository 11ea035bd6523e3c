/**
 * The file formats, one package each. A new one implements {@link org.ziggurat.format.InputFormat}
 * and takes one line in {@code org.ziggurat.InputFormats}.
 */
@Internal
@NullMarked
package org.ziggurat.format;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
