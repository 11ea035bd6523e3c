/**
 * A watched folder. {@link org.ziggurat.app.watch.FolderWatch} looks through it again and again,
 * since shares send no events, and gives each input that has stopped changing to the queue. What it
 * has done is kept in the output folder. It needs no JavaFX.
 */
@Internal
@NullMarked
package org.ziggurat.app.watch;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
