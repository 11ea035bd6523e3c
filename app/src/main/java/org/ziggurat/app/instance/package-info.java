/**
 * Keeps to one window for each user and display: a second start hands its files to the first.
 *
 * <p>The two meet at a Unix-domain socket, which Windows has too, in a folder that only the user
 * can enter. No network port is opened.
 */
@NullMarked
package org.ziggurat.app.instance;

import org.jspecify.annotations.NullMarked;
