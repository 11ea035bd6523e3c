package org.ziggurat.codec.encode;

import static org.ziggurat.codec.decode.Leptonica.call;
import static org.ziggurat.util.simd.SegmentCopies.getLong;
import static org.ziggurat.util.simd.SegmentCopies.setInt;
import static org.ziggurat.util.simd.SegmentCopies.setLong;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.ziggurat.codec.decode.Leptonica;

/**
 * Encodes JPEG by calling libjpeg-turbo's own functions, which Leptonica's library exports.
 *
 * <p>A fatal error there ends the process. With the usual tables, the only ones that compressing
 * can meet are a lack of memory and a side past {@link #LONGEST_SIDE}, which the caller rules out.
 */
final class DirectJpegEncoder {
  static final int LONGEST_SIDE = 65_500;

  private static final MethodHandle STANDARD_ERRORS = Leptonica.function("jpeg_std_error");
  private static final MethodHandle CREATE = Leptonica.function("jpeg_CreateCompress");
  private static final MethodHandle SET_DESTINATION = Leptonica.function("jpeg_mem_dest");
  private static final MethodHandle SET_DEFAULTS = Leptonica.function("jpeg_set_defaults");
  private static final MethodHandle SET_QUALITY = Leptonica.function("jpeg_set_quality");
  private static final MethodHandle START = Leptonica.function("jpeg_start_compress");
  private static final MethodHandle WRITE_ROWS = Leptonica.function("jpeg_write_scanlines");
  private static final MethodHandle FINISH = Leptonica.function("jpeg_finish_compress");
  private static final MethodHandle DESTROY = Leptonica.function("jpeg_destroy_compress");

  /** A library function that has a handler's signature, and an empty body. */
  private static final long DO_NOTHING = Leptonica.address("jpeg_mem_term");

  // The offsets that are the same in every 64-bit build: jpeg_compress_struct's, then that of
  // jpeg_error_mgr, which starts with its handler of fatal errors. Both structs have room to spare.
  private static final long ERROR_MANAGER = 0;
  private static final long WIDTH = 48;
  private static final long HEIGHT = 52;
  private static final long SAMPLES = 56;
  private static final long COLOUR_SPACE = 60;
  private static final long ERRORS = 3072;
  private static final long OUTPUT_ADDRESS = 4096;
  private static final long OUTPUT_BYTES = OUTPUT_ADDRESS + Long.BYTES;
  private static final long ROW_POINTERS = OUTPUT_BYTES + Long.BYTES;

  private static final int JCS_GRAYSCALE = 1;
  private static final int JCS_RGB = 2;
  private static final int BAND_ROWS = 16;

  private final MemorySegment state;

  DirectJpegEncoder(Arena arena) {
    state = arena.allocate(ROW_POINTERS + BAND_ROWS * Long.BYTES, 64);
  }

  /**
   * Returns the stream's length.
   *
   * @param pixels grey, or red, green and blue; off the heap, as the output is
   * @param output has room for the longest stream, so that libjpeg allocates none of its own
   */
  long encode(MemorySegment pixels, int width, int height, int quality, MemorySegment output) {
    long rowBytes = pixels.byteSize() / height;
    long at = state.address();
    create();
    try {
      setLong(state, OUTPUT_ADDRESS, output.address());
      setLong(state, OUTPUT_BYTES, output.byteSize());
      call(SET_DESTINATION, at, at + OUTPUT_ADDRESS, at + OUTPUT_BYTES);
      setInt(state, WIDTH, width);
      setInt(state, HEIGHT, height);
      setInt(state, SAMPLES, (int) (rowBytes / width));
      setInt(state, COLOUR_SPACE, rowBytes == width ? JCS_GRAYSCALE : JCS_RGB);
      call(SET_DEFAULTS, at, 0, 0);
      call(SET_QUALITY, at, quality, 1);
      call(START, at, 1, 0);
      for (int y = 0; y < height; y += BAND_ROWS) {
        int rows = Math.min(BAND_ROWS, height - y);
        for (long row = 0; row < rows; row++) {
          setLong(state, ROW_POINTERS + 8 * row, pixels.address() + (y + row) * rowBytes);
        }
        call(WRITE_ROWS, at, at + ROW_POINTERS, rows);
      }
      call(FINISH, at, 0, 0);
    } finally {
      call(DESTROY, at, 0, 0);
    }
    if (getLong(state, OUTPUT_ADDRESS) != output.address()) {
      throw new IllegalStateException("A JPEG stream outgrew its buffer");
    }
    return getLong(state, OUTPUT_BYTES);
  }

  /** The struct's size and version differ between builds, so libjpeg's error on them is ignored. */
  private void create() {
    setLong(state, ERROR_MANAGER, call(STANDARD_ERRORS, state.address() + ERRORS, 0, 0));
    long onFatalError = getLong(state, ERRORS);
    setLong(state, ERRORS, DO_NOTHING);
    call(CREATE, state.address(), 0, 0);
    setLong(state, ERRORS, onFatalError);
  }
}
