/**
 * Bytes in and out. Inputs are read through {@link org.ziggurat.storage.StoragePath}, and outputs
 * are written through {@link org.ziggurat.storage.Store}. A key is a relative path with forward
 * slashes. The classes here work on disks; {@code storage.remote} adds servers.
 */
@Internal
@NullMarked
package org.ziggurat.storage;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
