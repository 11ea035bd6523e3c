/** The totals of every labelled object in an image, and the table that shows them. */
@Internal
@NullMarked
package org.ziggurat.measure;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
