package org.ziggurat.table;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A group in an encoding that has no type here, such as an awkward array. It is written as it was
 * read.
 */
public record EncodedGroup(Map<String, @Nullable Object> attributes, Mapping members)
    implements Element {}
