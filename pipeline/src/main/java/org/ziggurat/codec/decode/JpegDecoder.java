package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * 8-bit JPEG. Each picture is first made into a complete stream that states its colour space, so
 * that no library has to guess.
 */
public final class JpegDecoder implements PictureDecoder {
  /** The start of a stream, then Adobe's marker, whose last byte is 1 for YCbCr and 0 for none. */
  private static final byte[] PREFIX =
      HexFormat.of().parseHex("ffd8" + "ffee000e41646f626500640000000000");

  private static final byte[] WHOLE_SPECTRUM = {0, 63, 0};

  private final GrowingBuffer stream = GrowingBuffer.withHeadroom();
  private final boolean preferNative;
  private List<MemorySegment> sharedTables = List.of();
  private byte[] accepted = {};
  private @Nullable DirectJpeg direct;

  public JpegDecoder() {
    this(true);
  }

  JpegDecoder(boolean preferNative) {
    this.preferNative = preferNative;
  }

  /** A bound on what decoding holds: a word for each pixel, and a progressive's coefficients. */
  public static long workingBytes(long pixels, int samples, long storedBytes) {
    return pixels * (4 + 2L * samples) + GrowingBuffer.bound(storedBytes) + (1 << 20);
  }

  /** Sets the tables that the following pictures leave out; an empty array stands for none. */
  public void useTables(byte[] tables) throws DecodeException {
    sharedTables = List.of();
    if (tables.length > 0) {
      JpegHeader header = JpegHeader.parse(MemorySegment.ofArray(tables));
      if (header.process() != 0) {
        throw new DecodeException("its JPEG tables hold a frame");
      }
      sharedTables = header.segments();
    }
  }

  @Override
  public void decode(MemorySegment input, boolean ycbcr, Canvas canvas) throws DecodeException {
    JpegHeader header = JpegHeader.parse(input);
    canvas.requireFit(header.width(), header.height(), header.samples());
    if (header.unsupportedKind().isPresent() || header.bits() != 8) {
      throw new DecodeException("it is " + header.unsupportedKind().orElse("not 8-bit JPEG"));
    }
    boolean convert = header.samples() == 3 && header.ycbcr().orElse(ycbcr);
    MemorySegment whole = complete(input, header, convert);
    boolean greyOrColour = header.samples() == 1 || header.samples() == 3;
    if (preferNative && greyOrColour && Leptonica.isAvailable()) {
      decodeNatively(whole, canvas, 1);
    } else {
      ImageIoJpeg.decode(whole, canvas);
      if (convert) {
        canvas.convertFromYcbcr();
      }
    }
  }

  public static boolean canHalve() {
    return Leptonica.isAvailable();
  }

  /**
   * Decodes a grey or colour picture that is exactly twice the canvas's width and height, if this
   * platform {@link #canHalve}. Every coefficient is still parsed, so the same damage is found.
   */
  public void decodeHalved(MemorySegment input, boolean ycbcr, Canvas canvas)
      throws DecodeException {
    JpegHeader header = JpegHeader.parse(input);
    if (header.unsupportedKind().isPresent()
        || header.bits() != 8
        || header.width() != 2L * canvas.width()
        || header.height() != 2L * canvas.height()
        || header.samples() != canvas.samples()) {
      throw new DecodeException("it is not an 8-bit JPEG of the expected size");
    }
    boolean convert = header.samples() == 3 && header.ycbcr().orElse(ycbcr);
    decodeNatively(complete(input, header, convert), canvas, 2);
  }

  /** A file's tiles mostly share one header, which is then checked only once. */
  private void decodeNatively(MemorySegment whole, Canvas canvas, int shrink)
      throws DecodeException {
    JpegHeader header = JpegHeader.parse(whole);
    byte[] opening = whole.asSlice(0, header.bytesBeforeOnlyScan(whole)).toArray(JAVA_BYTE);
    boolean isSafe =
        opening.length > 0
            && (Arrays.equals(opening, accepted) || SequentialHeader.isUsual(header, opening));
    if (!isSafe && !GuardedJpeg.accepts(whole)) {
      throw new DecodeException("its JPEG stream is corrupt");
    }
    accepted = opening;
    direct = direct == null ? new DirectJpeg() : direct;
    direct.decode(whole, header, canvas, shrink);
  }

  private MemorySegment complete(MemorySegment input, JpegHeader header, boolean ycbcr)
      throws DecodeException {
    List<MemorySegment> parts = new ArrayList<>();
    parts.add(MemorySegment.ofArray(PREFIX));
    parts.addAll(sharedTables);
    parts.addAll(header.segments());
    parts.add(input.asSlice(header.scanOffset(), header.end(input) - header.scanOffset()));
    long size = 0;
    for (MemorySegment part : parts) {
      size += part.byteSize();
    }
    MemorySegment whole = stream.take(size);
    long offset = 0;
    for (MemorySegment part : parts) {
      SegmentCopies.copy(part, 0, whole, offset, part.byteSize());
      offset += part.byteSize();
    }
    whole.set(JAVA_BYTE, PREFIX.length - 1L, (byte) (ycbcr ? 1 : 0));
    mendScanHeader(whole.asSlice(size - parts.getLast().byteSize()), header);
    return whole;
  }

  /** Some cameras leave a sequential scan's unused parameters zero, which libjpeg calls damage. */
  private static void mendScanHeader(MemorySegment scan, JpegHeader header) {
    long parameters = 5 + 2L * header.samples();
    boolean sequential = (header.process() & 3) < 2;
    if (sequential
        && scan.byteSize() > parameters + 3
        && scan.get(JAVA_BYTE, 4) == header.samples()) {
      MemorySegment.copy(WHOLE_SPECTRUM, 0, scan, JAVA_BYTE, parameters, WHOLE_SPECTRUM.length);
    }
  }

  @Override
  public void close() {
    stream.close();
    if (direct != null) {
      direct.close();
    }
  }
}
