/** What a conversion will write and what that will cost, known before it starts. */
@NullMarked
package org.ziggurat.plan;

import org.jspecify.annotations.NullMarked;
