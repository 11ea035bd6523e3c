package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.ziggurat.codec.decode.Leptonica.THREE_WORDS;
import static org.ziggurat.codec.decode.Leptonica.at;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One codestream in OpenJPEG 2.5, and the native memory that decoding it takes. */
final class OpenJpeg implements AutoCloseable {
  /** A plane of 32-bit values, of which each covers {@code stepX} by {@code stepY} pixels. */
  record Component(int stepX, int stepY, int width, int height, int bits, MemorySegment values) {}

  private static final Map<String, MethodHandle> FUNCTIONS = new ConcurrentHashMap<>();

  /** What this thread is decoding; OpenJPEG calls back on the same. */
  private static final ThreadLocal<OpenJpeg> CURRENT = new ThreadLocal<>();

  private static final long READ_CALLBACK = callback("read");
  private static final long SKIP_CALLBACK = callback("skip");
  private static final long SEEK_CALLBACK = callback("seek");
  private static final long BARE_CODESTREAM = 0;
  private static final long STREAM_BUFFER_BYTES = 64 << 10;

  /** More than {@code opj_dparameters_t} takes. */
  private static final long PARAMETERS_BYTES = 16 << 10;

  // The layout of opj_image_t and opj_image_comp_t.
  private static final long IMAGE_COMPONENTS = 24;
  private static final long COMPONENT_BYTES = 64;
  private static final long COMPONENT_DATA = 48;

  @SuppressWarnings("MustBeClosedChecker") // Closed with this object.
  private final Arena arena = Arena.ofConfined();

  private final MemorySegment image = arena.allocate(JAVA_LONG);
  private final MemorySegment codestream;
  private final long codec = call("opj_create_decompress", BARE_CODESTREAM, 0, 0);
  private final long stream = call("opj_stream_create", STREAM_BUFFER_BYTES, 1, 0);
  private long position;

  OpenJpeg(MemorySegment codestream) {
    this.codestream = codestream;
  }

  void decode() throws DecodeException {
    long parameters = arena.allocate(PARAMETERS_BYTES, 8).address();
    call("opj_set_default_decoder_parameters", parameters, 0, 0);
    call("opj_stream_set_read_function", stream, READ_CALLBACK, 0);
    // Some encoders count a tile's parts one short. OpenJPEG looks ahead for that only if it can
    // seek and is strict by default, not by request. Otherwise it silently drops the finest detail.
    call("opj_stream_set_skip_function", stream, SKIP_CALLBACK, 0);
    call("opj_stream_set_seek_function", stream, SEEK_CALLBACK, 0);
    call("opj_stream_set_user_data_length", stream, codestream.byteSize(), 0);
    CURRENT.set(this);
    boolean decoded =
        succeeds("opj_setup_decoder", codec, parameters, 0)
            && succeeds("opj_read_header", stream, codec, image.address())
            && succeeds("opj_decode", codec, stream, image.get(JAVA_LONG, 0))
            && succeeds("opj_end_decompress", codec, stream, 0);
    if (!decoded) {
      throw corrupt();
    }
  }

  /** One of the decoded components, valid until this is closed. */
  Component component(int index) throws DecodeException {
    long all = at(image.get(JAVA_LONG, 0) + IMAGE_COMPONENTS, 8).get(JAVA_LONG, 0);
    MemorySegment fields = at(all + index * COMPONENT_BYTES, COMPONENT_BYTES);
    long data = fields.get(JAVA_LONG, COMPONENT_DATA);
    if (data == 0) {
      throw corrupt();
    }
    int width = fields.getAtIndex(JAVA_INT, 2);
    int height = fields.getAtIndex(JAVA_INT, 3);
    return new Component(
        fields.getAtIndex(JAVA_INT, 0),
        fields.getAtIndex(JAVA_INT, 1),
        width,
        height,
        fields.getAtIndex(JAVA_INT, 6),
        at(data, 4L * width * height));
  }

  @Override
  public void close() {
    CURRENT.remove();
    call("opj_image_destroy", image.get(JAVA_LONG, 0), 0, 0);
    call("opj_stream_destroy", stream, 0, 0);
    call("opj_destroy_codec", codec, 0, 0);
    arena.close();
  }

  /** OpenJPEG's {@code opj_stream_read_fn}. An exception here would end the process. */
  static long read(long buffer, long wanted, long unusedUserData) {
    OpenJpeg current = CURRENT.get();
    if (current == null || current.position == current.codestream.byteSize() || wanted < 0) {
      return -1;
    }
    long count = Math.min(wanted, current.codestream.byteSize() - current.position);
    MemorySegment.copy(current.codestream, current.position, at(buffer, count), 0, count);
    current.position += count;
    return count;
  }

  /** OpenJPEG's {@code opj_stream_skip_fn}. */
  static long skip(long count, long unusedUserData, long unusedWord) {
    OpenJpeg current = CURRENT.get();
    return current != null && seek(current.position + count, 0, 0) == 1 ? count : -1;
  }

  /** OpenJPEG's {@code opj_stream_seek_fn}, which returns 1 for success. */
  static long seek(long position, long unusedUserData, long unusedWord) {
    OpenJpeg current = CURRENT.get();
    if (current == null || position < 0 || position > current.codestream.byteSize()) {
      return 0;
    }
    current.position = position;
    return 1;
  }

  private static long callback(String name) {
    try {
      MethodHandle method =
          MethodHandles.lookup().findStatic(OpenJpeg.class, name, THREE_WORDS.toMethodType());
      return Linker.nativeLinker().upcallStub(method, THREE_WORDS, Arena.global()).address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The " + name + " callback is missing", e);
    }
  }

  private static DecodeException corrupt() {
    return new DecodeException("its JPEG 2000 stream is corrupt or cut");
  }

  private static boolean succeeds(String name, long first, long second, long third) {
    return (int) call(name, first, second, third) != 0;
  }

  private static long call(String name, long first, long second, long third) {
    return Leptonica.call(
        FUNCTIONS.computeIfAbsent(name, Leptonica::function), first, second, third);
  }
}
