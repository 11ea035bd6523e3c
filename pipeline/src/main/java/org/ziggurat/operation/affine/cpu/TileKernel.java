package org.ziggurat.operation.affine.cpu;

import org.ziggurat.image.Block;
import org.ziggurat.image.Box;

/** Computes a tile, which is a part of a block, from its footprint. */
interface TileKernel {
  void compute(Block footprint, Box tile, Block into);
}
