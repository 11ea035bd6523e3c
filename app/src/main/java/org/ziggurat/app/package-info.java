/** The program's entry point, which chooses between the window and the command line. */
@Internal
@NullMarked
package org.ziggurat.app;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
