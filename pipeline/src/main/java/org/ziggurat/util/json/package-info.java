/** JSON as plain maps and lists, over Jackson's streaming core, which starts quickly. */
@Internal
@NullMarked
package org.ziggurat.util.json;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
