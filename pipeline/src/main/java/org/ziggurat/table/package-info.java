/**
 * Tables in AnnData's model. An {@link org.ziggurat.table.AnnData} is a tree of immutable elements,
 * whose arrays lie in memory, in a file, or nowhere until a function is asked for their values. Any
 * number of threads may read them.
 */
@NullMarked
package org.ziggurat.table;

import org.jspecify.annotations.NullMarked;
