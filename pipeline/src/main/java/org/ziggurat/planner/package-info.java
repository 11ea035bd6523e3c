/** Makes every choice that the settings leave open, and predicts what the result will cost. */
@Internal
@NullMarked
package org.ziggurat.planner;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
