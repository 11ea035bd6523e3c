/** Gatan DigitalMicrograph's DM3 and DM4 files: a tree of tags, some of which are images. */
@Internal
@NullMarked
package org.ziggurat.format.gatan;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
