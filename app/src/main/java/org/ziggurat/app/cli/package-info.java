/** The command line. Results go to standard output; progress and errors go to standard error. */
@Internal
@NullMarked
package org.ziggurat.app.cli;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
