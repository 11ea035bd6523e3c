/**
 * Reads BigDataViewer datasets: an XML file that describes setups and time points, and an HDF5 file
 * or an N5 container that holds a pyramid for each pair of them.
 */
@Internal
@NullMarked
package org.ziggurat.format.bdv.read;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
