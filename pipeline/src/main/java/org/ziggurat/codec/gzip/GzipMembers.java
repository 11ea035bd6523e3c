package org.ziggurat.codec.gzip;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The inflated bytes of one gzip member after another. Anything else after them is ignored. */
final class GzipMembers extends InputStream {
  private static final int SIGNATURE = 0x088B1F;
  private static final int HAS_CRC = 2;
  private static final int HAS_EXTRA = 4;
  private static final int HAS_NAME = 8;
  private static final int HAS_COMMENT = 16;

  private final GzipIndex index;
  private final DeflateBits in;
  private final RestartableInflater inflater;

  /** Where the inflater's last run ends. */
  private long position;

  private int unread;
  private boolean isInMember;
  private boolean isAtEnd;

  GzipMembers(
      GzipIndex index, DeflateBits in, long position, RestartableInflater.@Nullable State state) {
    this.index = index;
    this.in = in;
    this.position = position;
    inflater = new RestartableInflater(in);
    if (state != null) {
      inflater.restore(state);
      isInMember = true;
    }
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? Byte.toUnsignedInt(inflater.output[inflater.end() - unread--]) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !hasMore()) {
      return -1;
    }
    int count = Math.min(length, unread);
    System.arraycopy(inflater.output, inflater.end() - unread, into, offset, count);
    unread -= count;
    return count;
  }

  private boolean hasMore() throws IOException {
    while (unread == 0 && !isAtEnd) {
      if (isInMember) {
        inflate();
      } else {
        readHeader();
      }
    }
    return unread > 0;
  }

  private void inflate() throws IOException {
    unread = inflater.inflate();
    position += unread;
    index.addRun(inflater, position);
    if (inflater.isFinished()) {
      in.alignToByte();
      int crc = in.take(32);
      int length = in.take(32);
      index.checkTrailer(in.position(), crc, length);
      isInMember = false;
    }
  }

  private void readHeader() throws IOException {
    boolean isFirst = in.position() == 0;
    if (!in.hasBytes(3) || in.take(24) != SIGNATURE) {
      if (isFirst) {
        throw new ZipException("the gzip signature is missing");
      }
      isAtEnd = true;
      return;
    }
    int flags = in.take(8);
    pass(6);
    pass((flags & HAS_EXTRA) == 0 ? 0 : in.take(16));
    for (int texts = Integer.bitCount(flags & (HAS_NAME | HAS_COMMENT)); texts > 0; ) {
      texts -= in.take(8) == 0 ? 1 : 0;
    }
    pass((flags & HAS_CRC) == 0 ? 0 : 2);
    inflater.reset();
    isInMember = true;
  }

  private void pass(int bytes) throws IOException {
    for (int i = 0; i < bytes; i++) {
      in.take(8);
    }
  }
}
