/** What a later run needs to carry on: the journal, and what must be unchanged for that. */
@Internal
@NullMarked
package org.ziggurat.convert.resume;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
