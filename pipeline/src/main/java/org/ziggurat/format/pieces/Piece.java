package org.ziggurat.format.pieces;

import org.ziggurat.image.Box;
import org.ziggurat.storage.StoragePath;

/**
 * A box of an image that is stored in one run of bytes: a frame, a tile or a whole stack.
 *
 * @param place where it lies in the image; whatever lies outside the image is ignored
 * @param samples where its samples lie in its bytes, once those are decoded
 * @param position where it starts in the file, with any header of its own
 * @param storedBytes the length of its pixels in the file, or a bound on that if only its header
 *     tells
 * @param encoding is shared by all the pieces that one decoder can serve
 */
public record Piece(
    Box place,
    SampleLayout samples,
    StoragePath file,
    long position,
    long storedBytes,
    PieceEncoding encoding) {}
