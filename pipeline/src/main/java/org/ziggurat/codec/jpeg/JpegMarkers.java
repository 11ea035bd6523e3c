package org.ziggurat.codec.jpeg;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.ByteCursor;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;

/** Walks a stream from scan to scan, and keeps the tables that it meets on the way. */
final class JpegMarkers {
  static final int JPEG_LS_FRAME = 0xF7;

  private static final int HUFFMAN_TABLES = 0xC4;
  private static final int START_OF_IMAGE = 0xD8;
  private static final int END_OF_IMAGE = 0xD9;
  private static final int START_OF_SCAN = 0xDA;
  private static final int QUANTISATION_TABLES = 0xDB;
  private static final int RESTART_INTERVAL = 0xDD;
  private static final int APPLICATION_8 = 0xE8;
  private static final int JPEG_LS_PRESETS = 0xF8;

  /** "mrfx", which announces a colour transform of Hewlett-Packard's that is not in T.87. */
  private static final long COLOUR_TRANSFORM = 0x6D726678;

  /** Decodes one scan into the canvas. */
  interface ScanDecoder {
    void decode(JpegMarkers stream, JpegFrame frame, JpegScan scan, ScanRows rows)
        throws DecodeException;
  }

  private final MemorySegment input;
  private final ScanBits bits;
  private final Map<Integer, HuffmanTable> huffman = new HashMap<>();
  private final Map<Integer, int[]> quantisers = new HashMap<>();
  private LsPresets presets = LsPresets.NONE;
  private long restartInterval;
  private @Nullable JpegFrame frame;

  private JpegMarkers(MemorySegment input) {
    this.input = input;
    bits = new ScanBits(input.toArray(JAVA_BYTE));
  }

  /**
   * Fills a canvas from a stream's scans.
   *
   * @param processes the frame markers that the decoder takes
   */
  static void decode(
      MemorySegment input,
      Set<Integer> processes,
      boolean ycbcr,
      Canvas canvas,
      ScanDecoder decoder)
      throws DecodeException {
    JpegMarkers stream = new JpegMarkers(input);
    if (stream.bits.nextMarker() != START_OF_IMAGE) {
      throw new DecodeException("it does not start as JPEG does");
    }
    BitSet done = new BitSet();
    while (done.cardinality() < canvas.samples()) {
      ByteCursor header = stream.nextScan();
      JpegFrame frame = stream.frame;
      if (frame == null || !processes.contains(frame.process())) {
        throw new DecodeException("it is not the kind of JPEG that the file states");
      }
      canvas.requireFit(frame.width(), frame.height(), frame.ids().size());
      if (frame.bits() > 8 * canvas.sampleBytes() || canvas.sampleBytes() > 2) {
        throw new DecodeException("its JPEG samples are not of the size that the file states");
      }
      JpegScan scan = JpegScan.parse(header, frame);
      for (int component : scan.components()) {
        if (done.get(component)) {
          throw corrupt();
        }
        done.set(component);
      }
      stream.bits.startScan(frame.process() == JPEG_LS_FRAME);
      decoder.decode(stream, frame, scan, new ScanRows(canvas));
      stream.bits.endScan();
    }
    if (ycbcr && canvas.samples() == 3) {
      if (canvas.sampleBytes() != 1) {
        throw new DecodeException("it is JPEG in YCbCr of more than 8 bits");
      }
      canvas.convertFromYcbcr();
    }
  }

  private ByteCursor nextScan() throws DecodeException {
    while (true) {
      int marker = bits.nextMarker();
      if (marker == END_OF_IMAGE) {
        throw ScanBits.cut();
      }
      ByteCursor rest = new ByteCursor(input.asSlice(bits.position()));
      long length = rest.bigEndian(2);
      ByteCursor segment = new ByteCursor(rest.take(length - 2));
      bits.skipBytes((int) length);
      if (marker == START_OF_SCAN) {
        return segment;
      }
      keep(marker, segment);
    }
  }

  private void keep(int marker, ByteCursor segment) throws DecodeException {
    switch (marker) {
      case HUFFMAN_TABLES -> {
        while (segment.remaining() > 0) {
          huffman.put(segment.nextByte(), new HuffmanTable(segment));
        }
      }
      case QUANTISATION_TABLES -> {
        while (segment.remaining() > 0) {
          int selector = segment.nextByte();
          int[] steps = new int[64];
          for (int i = 0; i < steps.length; i++) {
            steps[i] = (int) segment.bigEndian(selector > 15 ? 2 : 1);
          }
          quantisers.put(selector & 15, steps);
        }
      }
      case RESTART_INTERVAL ->
          restartInterval = segment.bigEndian(Math.clamp(segment.remaining(), 2, 4));
      case JPEG_LS_PRESETS -> presets = LsPresets.parse(segment);
      case APPLICATION_8 -> {
        if (segment.remaining() == 5
            && segment.bigEndian(4) == COLOUR_TRANSFORM
            && segment.nextByte() != 0) {
          throw new DecodeException("it is JPEG-LS with a colour transform");
        }
      }
      default -> {
        if (marker >> 4 == 0xC || marker == JPEG_LS_FRAME) {
          if (frame != null) {
            throw corrupt();
          }
          frame = JpegFrame.parse(marker, segment);
        }
      }
    }
  }

  ScanBits bits() {
    return bits;
  }

  /** The table of differences, which lossless JPEG and DC coefficients use. */
  HuffmanTable differenceTable(int selectors) throws DecodeException {
    return present(huffman.get(selectors >> 4));
  }

  HuffmanTable acTable(int selectors) throws DecodeException {
    return present(huffman.get(0x10 | (selectors & 15)));
  }

  /** The steps of the 64 coefficients, in zigzag order. */
  int[] quantiser(int number) throws DecodeException {
    return present(quantisers.get(number));
  }

  LsPresets presets() {
    return presets;
  }

  /** Pixels in lossless JPEG, blocks in 12-bit JPEG and rows in JPEG-LS; 0 for no restarts. */
  long restartInterval() {
    return restartInterval;
  }

  private static <T> T present(@Nullable T table) throws DecodeException {
    if (table == null) {
      throw new DecodeException("its JPEG stream lacks a table");
    }
    return table;
  }

  static DecodeException corrupt() {
    return new DecodeException("its JPEG stream is corrupt");
  }
}
