/** The progress of a running conversion, and the means to pause or cancel it. */
@NullMarked
package org.ziggurat.progress;

import org.jspecify.annotations.NullMarked;
