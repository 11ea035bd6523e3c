/**
 * The user's choices. Each is declared once, in {@link org.ziggurat.settings.Options}; the command
 * line, the window and stored presets all derive from that table.
 */
@NullMarked
package org.ziggurat.settings;

import org.jspecify.annotations.NullMarked;
