package org.ziggurat.plan;

import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.settings.Compression;

/**
 * Says that a pyramid's full resolution is its source's compressed tiles, copied as they are.
 *
 * @param tile its c is the number of samples in a pixel
 * @param ycbcr whether the tiles hold YCbCr, and not RGB or grey
 * @param chromaStep how many pixels share one sample of colour, along y and x
 * @param reductions the codec of the coarser levels
 */
public record TileCopy(
    CodedTiles.Codec codec,
    Coords tile,
    boolean ycbcr,
    Coords chromaStep,
    Compression reductions) {}
