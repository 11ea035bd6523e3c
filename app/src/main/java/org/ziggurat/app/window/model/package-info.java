/**
 * The window's view models: its state and its actions, with no controls. They belong to the JavaFX
 * thread, and are tested without a window.
 */
@Internal
@NullMarked
package org.ziggurat.app.window.model;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
