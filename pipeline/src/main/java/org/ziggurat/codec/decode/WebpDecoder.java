package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Lossy and lossless WebP, through libwebp. It is called through Leptonica's own functions. */
public final class WebpDecoder implements PictureDecoder {
  /** The container's header, and as much of the first chunk as states the size. */
  private static final int HEADER_BYTES = 30;

  /** Linked on first use, which is after {@link #isAvailable}. */
  private static final class Functions {
    static final MethodHandle READ = Leptonica.function("pixReadMemWebP");
    static final MethodHandle WIDTH = Leptonica.function("pixGetWidth");
    static final MethodHandle HEIGHT = Leptonica.function("pixGetHeight");
    static final MethodHandle DATA = Leptonica.function("pixGetData");
    static final MethodHandle DESTROY = Leptonica.function("pixDestroy");

    /** Leptonica's {@code L_SEVERITY_NONE}. Otherwise it prints its own line for each error. */
    private static final int SILENT = 6;

    static {
      Leptonica.call(Leptonica.function("setMsgSeverity"), SILENT, 0, 0);
    }

    private Functions() {}
  }

  /** Whether the native library exists for this platform. Asking loads it. */
  public static boolean isAvailable() {
    return Leptonica.isAvailable();
  }

  /** A bound on what decoding holds: the pixels as words, twice more inside libwebp, and tables. */
  public static long workingBytes(long pixels) {
    return 12 * pixels + (2 << 20);
  }

  /** A picture without alpha is opaque on a canvas of four samples. WebP always decodes to RGB. */
  @Override
  public void decode(MemorySegment input, boolean ycbcr, Canvas canvas) throws DecodeException {
    Size size = size(input);
    canvas.requireFit(size.width, size.height, canvas.samples());
    long picture = Leptonica.call(Functions.READ, input.address(), input.byteSize(), 0);
    if (picture == 0) {
      throw corrupt();
    }
    try {
      if ((int) Leptonica.call(Functions.WIDTH, picture, 0, 0) != size.width
          || (int) Leptonica.call(Functions.HEIGHT, picture, 0, 0) != size.height) {
        throw corrupt();
      }
      long data = Leptonica.call(Functions.DATA, picture, 0, 0);
      copy(Leptonica.at(data, 4L * size.width * size.height), size.width, canvas);
    } finally {
      try (Arena arena = Arena.ofConfined()) {
        Leptonica.call(Functions.DESTROY, arena.allocateFrom(JAVA_LONG, picture).address(), 0, 0);
      }
    }
  }

  /** Each pixel is a word of red, green, blue and alpha, with red highest. */
  private static void copy(MemorySegment words, int rowLength, Canvas canvas) {
    MemorySegment planes = canvas.planes();
    long to = 0;
    for (int sample = 0; sample < canvas.samples(); sample++) {
      int shift = 24 - 8 * sample;
      for (long y = 0; y < canvas.height(); y++) {
        for (int x = 0; x < canvas.width(); x++) {
          planes.set(
              JAVA_BYTE, to++, (byte) (words.getAtIndex(JAVA_INT, y * rowLength + x) >> shift));
        }
      }
    }
  }

  private record Size(int width, int height) {}

  /** The size that a picture states, which is checked before libwebp allocates for it. */
  private static Size size(MemorySegment input) throws DecodeException {
    byte[] head = input.asSlice(0, Math.min(input.byteSize(), HEADER_BYTES)).toArray(JAVA_BYTE);
    ByteBuffer header =
        ByteBuffer.wrap(Arrays.copyOf(head, HEADER_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
    String text = new String(header.array(), StandardCharsets.ISO_8859_1);
    if (!text.startsWith("RIFF") || !text.startsWith("WEBPVP8", 8)) {
      throw new DecodeException("it does not start as WebP does");
    }
    return switch (text.charAt(15)) {
      case ' ' -> new Size(header.getChar(26) & 0x3FFF, header.getChar(28) & 0x3FFF);
      case 'L' ->
          new Size((header.getInt(21) & 0x3FFF) + 1, ((header.getInt(21) >> 14) & 0x3FFF) + 1);
      case 'X' -> new Size((header.getInt(23) >>> 8) + 1, (header.getInt(26) >>> 8) + 1);
      default -> throw corrupt();
    };
  }

  private static DecodeException corrupt() {
    return new DecodeException("its WebP stream is corrupt or cut");
  }
}
