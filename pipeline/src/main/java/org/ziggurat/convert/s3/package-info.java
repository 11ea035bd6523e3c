/** An output in a bucket, where nothing can be locked, appended to or renamed. */
@Internal
@NullMarked
package org.ziggurat.convert.s3;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
