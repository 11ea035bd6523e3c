package org.ziggurat.codec.jpegxr;

import org.ziggurat.codec.decode.DecodeException;

/**
 * Where a tile's bands are read from. In spatial order all four are one reader.
 *
 * @param droppedBits how many of the highpass band's low bits the encoder left out
 */
record Packets(
    BitReader dc, BitReader lowpass, BitReader highpass, BitReader lowBits, int droppedBits) {

  void requireWithinEnds() throws DecodeException {
    dc.requireWithinEnd();
    lowpass.requireWithinEnd();
    highpass.requireWithinEnd();
    lowBits.requireWithinEnd();
  }
}
