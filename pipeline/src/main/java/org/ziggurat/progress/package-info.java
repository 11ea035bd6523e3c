/** What a running conversion tells of itself. */
@NullMarked
package org.ziggurat.progress;

import org.jspecify.annotations.NullMarked;
