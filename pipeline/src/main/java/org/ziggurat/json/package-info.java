/** JSON as plain maps and lists, over Jackson's streaming core, which starts quickly. */
@Internal
@NullMarked
package org.ziggurat.json;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.annotation.Internal;
