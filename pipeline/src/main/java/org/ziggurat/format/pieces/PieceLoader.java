package org.ziggurat.format.pieces;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;

/** Takes single pieces from their files, keeping the last file open. For one thread at a time. */
final class PieceLoader implements AutoCloseable {
  private final ReadMeter meter;
  private final RawReader raw;
  private final GrowingBuffer stored = GrowingBuffer.withHeadroom();
  private final Map<PieceEncoding, PieceEncoding.Decoder> decoders = new HashMap<>();
  private @Nullable BinaryInput input;

  PieceLoader(ReadMeter meter) {
    this.meter = meter;
    raw = new RawReader(meter);
  }

  /** Fills what a raw piece covers of a block. */
  void readRaw(Piece piece, Block into) {
    BinaryInput file = open(piece);
    try {
      PieceEncoding.Range range = locate(file, piece);
      if (range.length() < piece.samples().bytes()) {
        throw new DecodeException(
            "it holds " + range.length() + " bytes, not " + piece.samples().bytes());
      }
      raw.read(file, range.position(), piece, into);
    } catch (DecodeException e) {
      throw damaged(piece, e);
    }
  }

  /** Decodes all of a compressed piece. */
  void decode(Piece piece, MemorySegment samples) {
    MemorySegment bytes = stored(piece);
    try {
      decoders
          .computeIfAbsent(piece.encoding(), encoding -> encoding.newDecoder(meter))
          .decode(piece, bytes, samples);
    } catch (DecodeException e) {
      throw damaged(piece, e);
    }
  }

  /** A compressed piece's bytes, which stay valid until the next call. */
  MemorySegment stored(Piece piece) {
    BinaryInput file = open(piece);
    try {
      PieceEncoding.Range range = locate(file, piece);
      if (range.length() > Math.min(piece.storedBytes(), Limits.CODED_BYTES)) {
        throw new DecodeException("it is longer than the file has room for");
      }
      MemorySegment bytes = stored.take(range.length());
      file.read(range.position(), bytes);
      meter.add(1, range.length());
      return piece.encoding().unwrap(bytes);
    } catch (DecodeException e) {
      throw damaged(piece, e);
    }
  }

  private static PieceEncoding.Range locate(BinaryInput file, Piece piece) throws DecodeException {
    PieceEncoding.Range range = piece.encoding().locate(file, piece);
    if (!file.holds(range.position(), range.length())) {
      throw new DecodeException("it runs past the file's end");
    }
    return range;
  }

  private static ZigguratException damaged(Piece piece, DecodeException cause) {
    Coords at = piece.place().min();
    String what =
        String.format(
            Locale.ROOT,
            "the plane or tile at byte %d (t %d, c %d, z %d) cannot be read, as %s",
            piece.position(),
            at.t(),
            at.c(),
            at.z(),
            cause.getMessage());
    return ZigguratException.damaged(piece.file(), what, cause);
  }

  private BinaryInput open(Piece piece) {
    if (input == null || !input.path().equals(piece.file())) {
      if (input != null) {
        input.close();
      }
      input = null; // In case the next file does not open.
      input = new BinaryInput(piece.file(), ByteOrder.LITTLE_ENDIAN);
    }
    return input;
  }

  @Override
  public void close() {
    raw.close();
    stored.close();
    decoders.values().forEach(PieceEncoding.Decoder::close);
    decoders.clear();
    if (input != null) {
      input.close();
    }
  }
}
