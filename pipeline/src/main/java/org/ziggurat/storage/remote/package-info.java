/**
 * Files on S3 and on web servers. They are read as {@link java.nio.file.Path}s of a read-only file
 * system, so formats and guards need not know where they are, and are written through a {@link
 * org.ziggurat.storage.Store}.
 *
 * <p>No message made here quotes a key, a URL's user or its query. So no exception of the JDK's or
 * the SDK's, which may, is kept as a cause.
 */
@Internal
@NullMarked
package org.ziggurat.storage.remote;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
