/**
 * The window's work that has no controls: the queue of conversions, the background service that
 * runs them, and what is remembered between runs. Unless a class says otherwise, it belongs to the
 * JavaFX thread and does its reading and writing elsewhere.
 */
@Internal
@NullMarked
package org.ziggurat.app.queue;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
