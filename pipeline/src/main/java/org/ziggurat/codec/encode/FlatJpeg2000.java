package org.ziggurat.codec.encode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ziggurat.codec.decode.Leptonica;
import org.ziggurat.image.Coords;

/** Writes a lossless JPEG 2000 codestream of one grey, through OpenJPEG 2.5. */
public final class FlatJpeg2000 {
  /** OpenJPEG's default of five wavelet levels needs sides of this length. */
  public static final int SHORTEST_SIDE = 32;

  private static final long BARE_CODESTREAM = 0;
  private static final long UNSPECIFIED_COLOURS = 0;
  private static final long STREAM_BUFFER_BYTES = 64 << 10;

  /** More than {@code opj_cparameters_t} takes. */
  private static final long PARAMETERS_BYTES = 64 << 10;

  // The layout of opj_image_t and opj_image_comp_t.
  private static final long IMAGE_RIGHT = 8;
  private static final long IMAGE_BOTTOM = 12;
  private static final long IMAGE_COMPONENTS = 24;
  private static final long COMPONENT_BYTES = 64;
  private static final long COMPONENT_DATA = 48;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private FlatJpeg2000() {}

  /** Whether the native library can do it on this platform. */
  public static boolean isAvailable() {
    return Leptonica.exports("opj_create_compress");
  }

  /**
   * The codestream.
   *
   * @param shape has the samples along c; they are unsigned, and have so many bits
   * @param chromaStep how many pixels share one sample of colour, along y and x
   */
  public static byte[] of(int grey, Coords shape, int bits, boolean ycbcr, Coords chromaStep) {
    try (Arena arena = Arena.ofConfined()) {
      int width = (int) shape.x();
      int height = (int) shape.y();
      IntFunction<Coords> stepOf = sample -> sample == 0 ? Coords.ONES : chromaStep;
      int[] all =
          IntStream.range(0, (int) shape.c())
              .flatMap(sample -> component(shape, stepOf.apply(sample), bits))
              .toArray();
      long components = arena.allocateFrom(JAVA_INT, all).address();
      long image = call("opj_image_create", shape.c(), components, UNSPECIFIED_COLOURS);
      if (image == 0) {
        throw new OutOfMemoryError("OpenJPEG has no room for a tile");
      }
      try {
        MemorySegment fields = Leptonica.at(image, IMAGE_COMPONENTS + Long.BYTES);
        fields.set(JAVA_INT, IMAGE_RIGHT, width);
        fields.set(JAVA_INT, IMAGE_BOTTOM, height);
        for (int sample = 0; sample < shape.c(); sample++) {
          long start = fields.get(JAVA_LONG, IMAGE_COMPONENTS) + sample * COMPONENT_BYTES;
          long data = Leptonica.at(start, COMPONENT_BYTES).get(JAVA_LONG, COMPONENT_DATA);
          long count = Coords.zyx(1, height, width).ceilDiv(stepOf.apply(sample)).volume();
          MemorySegment values = Leptonica.at(data, Integer.BYTES * count);
          for (long i = 0; i < count; i++) {
            values.setAtIndex(JAVA_INT, i, ycbcr && sample > 0 ? 128 : grey);
          }
        }
        return new FlatJpeg2000().encode(image, arena);
      } finally {
        call("opj_image_destroy", image, 0, 0);
      }
    }
  }

  /** An {@code opj_image_cmptparm_t}: steps, size, origin, the depth twice, and the sign. */
  private static IntStream component(Coords shape, Coords step, int bits) {
    Coords size = shape.ceilDiv(step);
    return IntStream.of(
        (int) step.x(), (int) step.y(), (int) size.x(), (int) size.y(), 0, 0, bits, bits, 0);
  }

  private byte[] encode(long image, Arena arena) {
    long parameters = arena.allocate(PARAMETERS_BYTES, 8).address();
    long codec = call("opj_create_compress", BARE_CODESTREAM, 0, 0);
    long stream = call("opj_stream_create", STREAM_BUFFER_BYTES, 0, 0);
    try {
      call("opj_set_default_encoder_parameters", parameters, 0, 0);
      call("opj_stream_set_write_function", stream, writeCallback(arena), 0);
      if ((int) call("opj_setup_encoder", codec, parameters, image) == 0
          || (int) call("opj_start_compress", codec, image, stream) == 0
          || (int) call("opj_encode", codec, stream, 0) == 0
          || (int) call("opj_end_compress", codec, stream, 0) == 0) {
        throw new IllegalStateException("OpenJPEG did not encode a blank tile");
      }
      return out.toByteArray();
    } finally {
      call("opj_stream_destroy", stream, 0, 0);
      call("opj_destroy_codec", codec, 0, 0);
    }
  }

  /** OpenJPEG's {@code opj_stream_write_fn}. */
  long write(long buffer, long count, long unusedUserData) {
    out.writeBytes(Leptonica.at(buffer, count).toArray(JAVA_BYTE));
    return count;
  }

  private long writeCallback(Arena arena) {
    try {
      MethodHandle write =
          MethodHandles.lookup().bind(this, "write", Leptonica.THREE_WORDS.toMethodType());
      return Linker.nativeLinker().upcallStub(write, Leptonica.THREE_WORDS, arena).address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The write callback is missing", e);
    }
  }

  private static long call(String name, long first, long second, long third) {
    return Leptonica.call(Leptonica.function(name), first, second, third);
  }
}
