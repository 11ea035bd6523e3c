package org.ziggurat.format.bioformats;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;

/**
 * Refuses a file that ends early, as an interrupted copy does. Bio-Formats would open it with fewer
 * planes, or blank ones.
 */
final class TruncationCheck {
  private static final String ND2_END = "ND2 CHUNK MAP SIGNATURE";
  private static final String DICOM_SYNTAX = "1.2.840.10008.1.2";
  private static final int DICOM_PIXELS = 0x7FE00010;
  private static final int DICOM_DELIMITER = 0xFFFEE0DD;

  private final FileChannel channel;
  private final long size;

  private TruncationCheck(FileChannel channel) throws IOException {
    this.channel = channel;
    size = channel.size();
  }

  /** Checks those of a dataset's other files that are of the same format. */
  static void refuseAny(List<Path> files, VendorFormat vendor) throws IOException {
    for (Path file : files) {
      if (VendorFormat.of(Probe.of(file)).equals(Optional.of(vendor))) {
        refuse(file, vendor);
      }
    }
  }

  static void refuse(Path file, VendorFormat vendor) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      TruncationCheck in = new TruncationCheck(channel);
      boolean whole =
          switch (vendor) {
            case CZI -> in.isWholeCzi();
            case ND2 -> in.isWholeNd2();
            case LIF -> in.isWholeLif();
            case DELTAVISION -> in.isWholeDeltaVision();
            case DICOM -> in.isWholeDicom();
            case OIR, NIFTI, MRC -> true;
          };
      if (!whole) {

        throw ZigguratException.damaged(file, "it ends early, after " + in.size + " bytes");
      }
    }
  }

  /**
   * A chain of segments, each with a 16-byte name, an allocated size and a used size. The first
   * holds the positions of the directory, the metadata and the attachments' directory.
   */
  private boolean isWholeCzi() throws IOException {
    ByteBuffer first = read(0, 112);
    if (size < 112 || IntStream.of(84, 92, 104).anyMatch(at -> first.getLong(at) > size - 32)) {
      return false;
    }
    for (long at = 0; at < size; ) {
      ByteBuffer header = read(at, 32);
      long allocated = header.getLong(16);
      if (!text(header).startsWith("ZIS") && !text(header).startsWith("DELETED")) {
        break;
      }
      // The last segment may lack its padding to a multiple of 32.
      if (Math.max(header.getLong(24), allocated - 31) > size - at - 32) {
        return false;
      }
      at += 32 + Math.clamp(allocated, 0, size);
    }
    return true;
  }

  /** The last 40 bytes are a signature and the position of the chunk map. */
  private boolean isWholeNd2() throws IOException {
    return text(read(Math.max(0, size - 4096), 4096)).contains(ND2_END);
  }

  /**
   * A chain of blocks, each with the number 0x70 and the length of its header. The first header is
   * the XML. Each other starts with 0x2A, the size of the data that follows it, and 0x2A again; the
   * size has 32 bits in version 1, and 64 since.
   */
  private boolean isWholeLif() throws IOException {
    long at = 13 + 2 * Integer.toUnsignedLong(read(0, 13).getInt(9));
    while (at < size) {
      ByteBuffer header = read(at, 22);
      if (header.getInt(0) != 0x70) {
        return true;
      }
      boolean narrow = header.get(13) == 0x2A;
      long data = narrow ? Integer.toUnsignedLong(header.getInt(9)) : header.getLong(9);
      long nameBytes = 2 * Integer.toUnsignedLong(header.getInt(narrow ? 14 : 18));
      at += (narrow ? 18 : 22) + nameBytes + Math.clamp(data, 0, size);
    }
    return at == size;
  }

  /** A header of 1024 bytes, an extension, then the planes. Byte 96 tells the byte order. */
  private boolean isWholeDeltaVision() throws IOException {
    ByteBuffer header = read(0, 98);
    header.order(header.get(96) == (byte) 0xA0 ? LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    int voxelBytes =
        switch (header.getInt(12)) {
          case 1, 5, 6 -> 2;
          case 2, 3, 7 -> 4;
          case 4 -> 8;
          default -> 1;
        };
    double voxels = (double) header.getInt(0) * header.getInt(4) * header.getInt(8);
    return 1024.0 + header.getInt(92) + voxels * voxelBytes <= (double) size;
  }

  /**
   * A chain of elements: a tag, two letters for a type unless the file leaves types out, and a
   * length. One of undefined length is stepped into. The pixels are one element, or fragments up to
   * a delimiter. Big-endian and deflated files are not checked.
   */
  private boolean isWholeDicom() throws IOException {
    String head = text(read(0, 1024));
    if (head.contains(DICOM_SYNTAX + ".2\0") || head.contains(DICOM_SYNTAX + ".1.99")) {
      return true;
    }
    boolean untyped = head.contains(DICOM_SYNTAX + "\0");
    boolean inFragments = false;
    for (long at = 132; at + 8 <= size; ) {
      ByteBuffer header = read(at, 12);
      int tag = Integer.rotateLeft(header.getInt(0), 16);
      String type = text(header).substring(4, 6);
      boolean typed =
          tag >>> 16 != 0xFFFE && (!untyped || tag >>> 16 == 2) && type.matches("[A-Z]{2}");
      boolean wide = typed && type.matches("O.|SQ|[SU]V|U[CNRT]");
      int length = wide ? header.getInt(8) : typed ? header.getChar(6) : header.getInt(4);
      at += (wide ? 12 : 8) + (length == -1 ? 0 : Integer.toUnsignedLong(length));
      if (tag == 0) {
        break; // Padding.
      }
      if (at > size && (tag == DICOM_PIXELS || (tag < DICOM_PIXELS && type.equals("SQ")))) {
        return false;
      }
      inFragments = tag == DICOM_PIXELS ? length == -1 : inFragments && tag != DICOM_DELIMITER;
    }
    return !inFragments;
  }

  /** What lies past the end reads as zeros. */
  private ByteBuffer read(long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(LITTLE_ENDIAN);
    int count = 0;
    while (count >= 0 && bytes.hasRemaining()) {
      count = channel.read(bytes, position + bytes.position());
    }
    return bytes.clear();
  }

  private static String text(ByteBuffer bytes) {
    return StandardCharsets.ISO_8859_1.decode(bytes.duplicate()).toString();
  }
}
