/**
 * Reads the folders of screening microscopes, which hold a TIFF for each plane. Each vendor's
 * {@code PlateIndex} lists the planes, {@code PlateGrid} finds the axes that all fields share, and
 * {@code PlateAssembler} makes an image of each field. A plane's pixels are located only when they
 * are read, so a plate holds little more than its files' names.
 */
@Internal
@NullMarked
package org.ziggurat.format.plate;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
