/** Small helpers that know nothing of images. */
@Internal
@NullMarked
package org.ziggurat.util;

import org.jspecify.annotations.NullMarked;
