/** The JSON report of conversions, which the command line and the window both write. No JavaFX. */
@NullMarked
package org.ziggurat.app.report;

import org.jspecify.annotations.NullMarked;
