/** Where outputs go: bytes under keys, which are paths with forward slashes. */
@Internal
@NullMarked
package org.ziggurat.storage;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
