/**
 * What many vendors' formats have in common: an image made of planes or tiles that lie anywhere in
 * a file, raw or compressed. A format lists its {@link org.ziggurat.format.pieces.Piece}s, and
 * {@link org.ziggurat.format.pieces.PieceSource} makes an image of them.
 */
@Internal
@NullMarked
package org.ziggurat.format.pieces;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
