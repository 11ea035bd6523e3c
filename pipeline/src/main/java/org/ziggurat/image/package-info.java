/**
 * The types that describe images. Every image has the five axes t,c,z,y,x, and is read box by box
 * from a {@link org.ziggurat.image.Source}.
 */
@NullMarked
package org.ziggurat.image;

import org.jspecify.annotations.NullMarked;
