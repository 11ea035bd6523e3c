/** Small helpers that depend on no other part of Ziggurat except its exceptions. */
@Internal
@NullMarked
package org.ziggurat.util;

import org.jspecify.annotations.NullMarked;
