/**
 * The queue of conversions, which runs them in order and is saved between starts. It needs no
 * JavaFX. The queue and its entries belong to one thread, given as an executor, and converting and
 * saving happen on others.
 */
@Internal
@NullMarked
package org.ziggurat.app.queue;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
