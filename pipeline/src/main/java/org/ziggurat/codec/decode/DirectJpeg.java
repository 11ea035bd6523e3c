package org.ziggurat.codec.decode;

import static org.ziggurat.codec.decode.Leptonica.call;
import static org.ziggurat.util.simd.SegmentCopies.getInt;
import static org.ziggurat.util.simd.SegmentCopies.getLong;
import static org.ziggurat.util.simd.SegmentCopies.setInt;
import static org.ziggurat.util.simd.SegmentCopies.setLong;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * Decodes JPEG by calling libjpeg-turbo's own functions, which Leptonica's library holds.
 * TurboJPEG's {@code tj3Decompress8} would return errors instead of ending the process, but that
 * library lacks it, and libjpeg-turbo's makers publish no native jars on Maven Central. It also
 * keeps only one message, where {@link JpegWarnings} needs every warning.
 *
 * <p><b>Only for a stream that is known to hold no fatal error</b>, since one here ends the
 * process. {@link GuardedJpeg} can tell that of any stream. In one of a single sequential Huffman
 * scan, every fatal error but a lack of memory comes from the header: damage to the scan raises
 * warnings, and nothing after the scan is parsed but an end marker.
 */
final class DirectJpeg implements AutoCloseable {

  private static final MethodHandle STANDARD_ERRORS = Leptonica.function("jpeg_std_error");
  private static final MethodHandle CREATE = Leptonica.function("jpeg_CreateDecompress");
  private static final MethodHandle SET_SOURCE = Leptonica.function("jpeg_mem_src");
  private static final MethodHandle READ_HEADER = Leptonica.function("jpeg_read_header");
  private static final MethodHandle START = Leptonica.function("jpeg_start_decompress");
  private static final MethodHandle READ_ROWS = Leptonica.function("jpeg_read_scanlines");
  private static final MethodHandle FINISH = Leptonica.function("jpeg_finish_decompress");
  private static final MethodHandle DESTROY = Leptonica.function("jpeg_destroy_decompress");

  /** A library function that has a handler's signature, and an empty body. */
  private static final long DO_NOTHING = Leptonica.address("jpeg_mem_term");

  // The offsets that are the same in every 64-bit build: jpeg_decompress_struct's, then those of
  // jpeg_error_mgr, which is put after it. Each struct has several times the room that it needs.
  private static final long ERROR_MANAGER = 0;
  private static final long SOURCE_MANAGER = 40;
  private static final long OUT_COLOUR_SPACE = 64;
  private static final long SCALE_NUMERATOR = 68;
  private static final long SCALE_DENOMINATOR = 72;
  private static final long ERRORS = 3072;
  private static final long ON_FATAL_ERROR = ERRORS;
  private static final long PRINT_MESSAGE = ERRORS + 16;
  private static final long WARNINGS = ERRORS + WarningHandler.WARNING_COUNT;
  private static final long ROW_POINTERS = 4096;

  /** In jpeg_source_mgr. */
  private static final long BYTES_LEFT = 8;

  private static final int JCS_EXT_XBGR = 10;
  private static final int BAND_ROWS = 16;
  private static final long BAND = ROW_POINTERS + BAND_ROWS * Long.BYTES;

  private final GrowingBuffer memory = GrowingBuffer.withHeadroom();
  private final PackedPixels packed = new PackedPixels();

  /** Whether a stream has raised a warning, as the file's later ones then may. */
  private boolean expectsWarnings;

  /**
   * Fills the canvas.
   *
   * @param shrink 1, or 2 for half the width and height of a picture whose sides are even
   * @throws DecodeException if the stream is damaged
   */
  void decode(MemorySegment stream, JpegHeader header, Canvas canvas, int shrink)
      throws DecodeException {
    JpegWarnings warnings = new JpegWarnings();
    expectsWarnings =
        expectsWarnings || !read(stream, header, canvas, shrink, DO_NOTHING, warnings);
    boolean whole =
        !expectsWarnings
            || ScopedValue.where(WarningHandler.WARNINGS, warnings)
                .call(() -> read(stream, header, canvas, shrink, WarningHandler.ADDRESS, warnings));
    warnings.requireSound(stream, header);
    if (!whole) {
      throw JpegWarnings.corrupt("it lacks rows");
    }
  }

  /** Stops at the first warning that the handler leaves counted, and returns false if it did. */
  private boolean read(
      MemorySegment stream,
      JpegHeader header,
      Canvas canvas,
      int shrink,
      long handler,
      JpegWarnings warnings)
      throws DecodeException {
    long rowBytes = (canvas.samples() == 1 ? 1L : 4L) * (header.width() / shrink);
    int height = header.height() / shrink;
    MemorySegment state = memory.take(BAND + BAND_ROWS * rowBytes);
    for (int row = 0; row < BAND_ROWS; row++) {
      setLong(state, ROW_POINTERS + 8L * row, state.address() + BAND + row * rowBytes);
    }
    create(state);
    setLong(state, PRINT_MESSAGE, handler);
    try {
      call(SET_SOURCE, state.address(), stream.address(), stream.byteSize());
      call(READ_HEADER, state.address(), 1, 0);
      if (canvas.samples() == 3) {
        setInt(state, OUT_COLOUR_SPACE, JCS_EXT_XBGR);
      }
      setInt(state, SCALE_NUMERATOR, 1);
      setInt(state, SCALE_DENOMINATOR, shrink);
      call(START, state.address(), 0, 0);
      for (int y = 0; y < height; y += BAND_ROWS) {
        if (!readBand(state, Math.min(BAND_ROWS, height - y))) {
          return false;
        }
        store(
            state.asSlice(BAND),
            rowBytes,
            y,
            Math.clamp(canvas.height() - y, 0, BAND_ROWS),
            canvas);
      }
      long unread =
          getLong(
              Leptonica.at(getLong(state, SOURCE_MANAGER), BYTES_LEFT + Long.BYTES), BYTES_LEFT);
      // libjpeg reads ahead, and may have taken the marker that follows the scan.
      if (endsNext(stream.asSlice(Math.max(0, stream.byteSize() - unread - 2)), warnings)) {
        call(FINISH, state.address(), 0, 0);
      }
      return getInt(state, WARNINGS) == 0;
    } finally {
      call(DESTROY, state.address(), 0, 0);
    }
  }

  /**
   * Whether the first marker in the rest of a stream is the end marker. libjpeg must not see any
   * other, which could be fatal, so the bytes that are left over before it are counted here.
   */
  private static boolean endsNext(MemorySegment rest, JpegWarnings warnings)
      throws DecodeException {
    long at = JpegHeader.nextMarker(rest);
    int marker = JpegHeader.at(rest, at + 1);
    if (marker == JpegHeader.END_OF_IMAGE) {
      return true;
    }
    // Some writers put a restart marker after the last interval too, or add a comment.
    boolean isRestart = marker >= 0xD0 && marker <= 0xD7;
    if (!isRestart && marker < JpegHeader.NUMBER_OF_LINES) {
      throw JpegWarnings.corrupt("a stray marker follows its coded pixels");
    }
    long afterRestart = isRestart ? JpegHeader.nextEnd(rest.asSlice(at + 2)) : 0;
    warnings.addLeftOverAtEnd(Math.max(0, at - 2) + afterRestart);
    return false;
  }

  /**
   * A decoder is never reused, since one picture's tables would outlive it. The struct's size and
   * version differ between builds, so libjpeg's error about them is ignored; the struct has room to
   * spare.
   */
  private static void create(MemorySegment state) {
    setLong(state, ERROR_MANAGER, call(STANDARD_ERRORS, state.address() + ERRORS, 0, 0));
    long onFatalError = getLong(state, ON_FATAL_ERROR);
    setLong(state, ON_FATAL_ERROR, DO_NOTHING);
    call(CREATE, state.address(), 0, 0);
    setLong(state, ON_FATAL_ERROR, onFatalError);
  }

  private static boolean readBand(MemorySegment state, int rows) {
    for (int done = 0; done < rows; ) {
      long pointers = state.address() + ROW_POINTERS + 8L * done;
      int read = (int) call(READ_ROWS, state.address(), pointers, rows - done);
      if (read == 0 || getInt(state, WARNINGS) != 0) {
        return false;
      }
      done += read;
    }
    return true;
  }

  private void store(MemorySegment band, long rowBytes, int first, int rows, Canvas canvas) {
    if (canvas.samples() == 3) {
      packed.unpack(band, rowBytes, first, rows, canvas);
      return;
    }
    for (long row = 0; row < rows; row++) {
      long to = (first + row) * canvas.width();
      SegmentCopies.copy(band, row * rowBytes, canvas.planes(), to, canvas.width());
    }
  }

  @Override
  public void close() {
    memory.close();
  }
}
