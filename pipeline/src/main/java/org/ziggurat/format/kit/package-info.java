/**
 * What every reader can use: {@code DatasetBuilder} to collect its results, and helpers for units,
 * calibration, channels, text and limits. It depends on no format.
 */
@Internal
@NullMarked
package org.ziggurat.format.kit;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
