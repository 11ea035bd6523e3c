/** The panel for deskewing, rotating and rescaling. The viewer shows its result as it is typed. */
@Internal
@NullMarked
package org.ziggurat.app.window.transform;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.annotation.Internal;
