/** The user's own files: the data folder, the log, and work on them in the background. */
@NullMarked
package org.ziggurat.app.data;

import org.jspecify.annotations.NullMarked;
