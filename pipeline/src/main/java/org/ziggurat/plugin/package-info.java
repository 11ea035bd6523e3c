/**
 * Optional libraries that are found at run time, because their licence or their repository keeps
 * them out of the build. {@link org.ziggurat.plugin.Plugins} finds, chooses and downloads them.
 */
@NullMarked
package org.ziggurat.plugin;

import org.jspecify.annotations.NullMarked;
