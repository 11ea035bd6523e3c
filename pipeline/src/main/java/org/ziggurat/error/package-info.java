/** The failures that Ziggurat expects. Each message is written for the person at the screen. */
@NullMarked
package org.ziggurat.error;

import org.jspecify.annotations.NullMarked;
