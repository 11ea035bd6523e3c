/** A table of labelled objects as the window shows it: columns, order and colours. No JavaFX. */
@NullMarked
package org.ziggurat.app.objects;

import org.jspecify.annotations.NullMarked;
