/** The user's data folder, the log and stored settings, and background threads. No JavaFX. */
@NullMarked
package org.ziggurat.app.data;

import org.jspecify.annotations.NullMarked;
