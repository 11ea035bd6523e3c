package org.ziggurat.format.nd2;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.InflaterInputStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;

/** Parses the binary form of {@link Clx}. An item is a type, a name and a value. */
final class BinaryClx {
  private static final int LEVEL = 11;
  private static final int DEFLATED = 76;
  private static final int DEFLATED_HEADER_BYTES = 10;

  private static final int DEEPEST = 64;
  private static final int MOST_ITEMS = 2_000_000;

  private final Object file;
  private int itemsLeft = MOST_ITEMS;
  private int inflatedBytesLeft = 64 << 20;

  private BinaryClx(Object file) {
    this.file = file;
  }

  /** Throws as a buffer does if an item runs past its end. */
  static Clx parse(ByteBuffer bytes, Object file) {
    return new Clx("", "", new BinaryClx(file).items(bytes, Long.MAX_VALUE, 0));
  }

  private List<Clx> items(ByteBuffer bytes, long count, int depth) {
    List<Clx> items = new ArrayList<>();
    while (items.size() < count && bytes.hasRemaining()) {
      if (depth > DEEPEST || --itemsLeft < 0) {
        throw tooLarge();
      }
      int start = bytes.position();
      int type = bytes.get();
      if (type == 0 && depth == 0) {
        break; // Padding.
      }
      int nameUnits = Byte.toUnsignedInt(bytes.get());
      if (type == DEFLATED) {
        take(bytes, DEFLATED_HEADER_BYTES);
        items.addAll(items(inflate(take(bytes, bytes.remaining())), Long.MAX_VALUE, depth + 1));
        break;
      }
      String name = MetadataText.decode(take(bytes, 2L * nameUnits), UTF_16LE);
      items.add(
          type == LEVEL
              ? new Clx(name, "", level(bytes, start, depth))
              : new Clx(name, value(type, bytes), List.of()));
    }
    return items;
  }

  /** A level's length counts from the start of its item, and its children's offsets follow it. */
  private List<Clx> level(ByteBuffer bytes, int start, int depth) {
    long count = Integer.toUnsignedLong(bytes.getInt());
    long end = start + bytes.getLong();
    int length = fitting(bytes, end - bytes.position());
    ByteBuffer inside = bytes.slice(bytes.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.position((int) Math.min(bytes.limit(), end + 8 * count));
    return items(inside, count, depth + 1);
  }

  private Object value(int type, ByteBuffer bytes) {
    return switch (type) {
      case 1 -> bytes.get();
      case 2 -> bytes.getInt();
      case 3 -> Integer.toUnsignedLong(bytes.getInt());
      case 4, 5, 7 -> bytes.getLong();
      case 6 -> bytes.getDouble();
      case 8 -> text(bytes);
      case 9 -> take(bytes, bytes.getLong());
      default -> throw ZigguratException.damaged(file, "its metadata has an item of type " + type);
    };
  }

  private static String text(ByteBuffer bytes) {
    StringBuilder text = new StringBuilder();
    for (char unit = bytes.getChar(); unit != 0; unit = bytes.getChar()) {
      text.append(unit);
    }
    return text.toString();
  }

  private static byte[] take(ByteBuffer bytes, long length) {
    byte[] taken = new byte[fitting(bytes, length)];
    bytes.get(taken);
    return taken;
  }

  private static int fitting(ByteBuffer bytes, long length) {
    return (int) Objects.checkIndex(length, bytes.remaining() + 1L);
  }

  private ByteBuffer inflate(byte[] deflated) {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
      byte[] inflated = in.readNBytes(inflatedBytesLeft + 1);
      inflatedBytesLeft -= inflated.length;
      if (inflatedBytesLeft < 0) {
        throw tooLarge();
      }
      return ByteBuffer.wrap(inflated).order(ByteOrder.LITTLE_ENDIAN);
    } catch (IOException e) {
      throw ZigguratException.damaged(file, "its metadata does not inflate", e);
    }
  }

  private ZigguratException tooLarge() {
    return ZigguratException.unsupported(file, "more metadata than any acquisition needs");
  }
}
