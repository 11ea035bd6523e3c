/** The window's controls. They hold no state: each binds to the view models in {@code model}. */
@Internal
@NullMarked
package org.ziggurat.app.window;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
