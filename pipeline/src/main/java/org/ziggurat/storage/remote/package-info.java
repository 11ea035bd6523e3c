/**
 * Files on S3 and on web servers. They are read through {@link
 * org.ziggurat.storage.remote.ServerPath}, and written through {@link
 * org.ziggurat.storage.remote.S3Store}.
 *
 * <p>No message made here quotes a key, a URL's user or its query. So no exception of the JDK's or
 * the SDK's, which may, is kept as a cause.
 */
@Internal
@NullMarked
package org.ziggurat.storage.remote;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
