/** A slice viewer over any {@link org.ziggurat.image.Source}. It knows nothing of conversion. */
@NullMarked
package org.ziggurat.viewer;

import org.jspecify.annotations.NullMarked;
