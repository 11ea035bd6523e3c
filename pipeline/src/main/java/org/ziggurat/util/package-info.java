/** Marks that tell a caller what may be relied on. */
@NullMarked
package org.ziggurat.util;

import org.jspecify.annotations.NullMarked;
