/**
 * XML over the JDK's streaming parser: one reader, a tree for small parts of a document, and a
 * writer.
 */
@Internal
@NullMarked
package org.ziggurat.util.xml;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
