/**
 * MRC2014 with its older kin from CCP4, IMOD and the microscopes' makers, and DeltaVision, which
 * has the same first 96 bytes.
 */
@Internal
@NullMarked
package org.ziggurat.format.mrc;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
