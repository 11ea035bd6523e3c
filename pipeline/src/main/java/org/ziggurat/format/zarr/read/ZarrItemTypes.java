package org.ziggurat.format.zarr.read;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.ItemType;
import org.ziggurat.format.anndata.StoredArrays;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.image.VoxelType;
import org.ziggurat.table.ValueType;
import org.ziggurat.util.json.JsonValue;

/** The types of a table's arrays, by NumPy's names in Zarr v2 and by zarr-python's in v3. */
final class ZarrItemTypes {
  private static final Pattern FIXED_TEXT = Pattern.compile("([<>|=]?)([US])(\\d{1,7})");
  private static final int LARGEST_ITEM = 1 << 26;
  private static final ItemType ANY_TEXT =
      new ItemType.Text(0, item -> new String(item.toArray(ValueLayout.JAVA_BYTE), UTF_8));

  private ZarrItemTypes() {}

  static ItemType of(ZarrNode array) {
    JsonValue metadata = array.metadata();
    if (array.version() == 3) {
      boolean isBig = String.valueOf(metadata.get("codecs").raw()).contains("endian=big");
      return v3(metadata.get("data_type"), isBig ? BIG_ENDIAN : LITTLE_ENDIAN);
    }
    boolean isText = metadata.get("filters").get(0).get("id").asText("").equals("vlen-utf8");
    return isText ? ANY_TEXT : v2(metadata.get("dtype"));
  }

  private static ItemType v2(JsonValue dtype) {
    if (dtype.raw() instanceof List) {
      return compound(dtype, ZarrItemTypes::v2);
    }
    String name = dtype.asText();
    Matcher text = FIXED_TEXT.matcher(name);
    if (!text.matches()) {
      return ItemType.Numeric.of(
          ZarrV2.element(name).orElseThrow(() -> unknown(dtype, name)), name.endsWith("b1"));
    }
    int length = Integer.parseInt(text.group(3));
    return text.group(2).equals("S")
        ? padded(dtype, length, UTF_8)
        : padded(dtype, 4L * length, text.group(1).equals(">") ? UTF_32BE : UTF_32LE);
  }

  private static ItemType v3(JsonValue type, ByteOrder order) {
    String name = type.asText(type.get("name").asText(""));
    JsonValue settings = type.get("configuration");
    return switch (name) {
      case "string" -> ANY_TEXT;
      case "fixed_length_utf32" ->
          padded(
              type,
              settings.get("length_bytes").asLong(),
              order == BIG_ENDIAN ? UTF_32BE : UTF_32LE);
      case "null_terminated_bytes" -> padded(type, settings.get("length_bytes").asLong(), UTF_8);
      case "structured", "struct" -> compound(settings.get("fields"), field -> v3(field, order));
      default ->
          ItemType.Numeric.of(
              StoredType.named(name, order).orElseThrow(() -> unknown(type, name)),
              name.equals("bool"));
    };
  }

  private static ItemType padded(JsonValue type, long bytes, Charset charset) {
    if (bytes < 1 || bytes > LARGEST_ITEM) {
      throw unknown(type, "of strings of " + bytes + " bytes");
    }
    return ItemType.Text.padded((int) bytes, charset);
  }

  /** A field is a name and a type: in a list, or in an object for the type called struct. */
  private static ItemType compound(JsonValue fields, Function<JsonValue, ItemType> parser) {
    List<ItemType.Member> members = new ArrayList<>();
    int offset = 0;
    for (JsonValue field : fields.items()) {
      ItemType type = parser.apply(field.get("data_type").optional().orElse(field.get(1)));
      if (type.bytes() == 0 || field.get(2).isPresent() || offset > LARGEST_ITEM) {
        throw unknown(fields, "of records with arrays or objects in them");
      }
      String name = field.get("name").optional().orElse(field.get(0)).asText();
      members.add(new ItemType.Member(name, offset, type));
      offset += type.bytes();
    }
    if (members.isEmpty()) {
      throw fields.isNot("a list of fields");
    }
    return new ItemType.Compound(offset, members);
  }

  /** The bytes of a string or a record that was never written. */
  static MemorySegment fill(ZarrNode array, ItemType type) {
    JsonValue fill = array.metadata().get("fill_value");
    String spelling =
        String.valueOf(array.metadata().get(array.version() == 2 ? "dtype" : "data_type").raw());
    if (type.bytes() == 0) {
      return MemorySegment.ofArray(fill.asText("").getBytes(UTF_8));
    }
    byte[] bytes = new byte[type.bytes()];
    if (type instanceof ItemType.Compound record && fill.raw() instanceof Map) {
      for (ItemType.Member member : record.members()) {
        JsonValue value = fill.get(member.name());
        MemorySegment field =
            MemorySegment.ofArray(bytes).asSlice(member.offset(), member.type().bytes());
        if (member.type() instanceof ItemType.Numeric numeric) {
          VoxelType bits =
              numeric.type() == ValueType.FLOAT16 ? VoxelType.FLOAT32 : numeric.type().bits();
          StoredType stored = new StoredType(bits, numeric.bytes(), numeric.order());
          stored.setBits(field, 0, FillValue.bits(value, stored));
        } else {
          field.copyFrom(sized(value.asText("").getBytes(UTF_32LE), member.type().bytes()));
        }
      }
      return MemorySegment.ofArray(bytes);
    }
    try {
      return sized(
          type instanceof ItemType.Text && spelling.matches(".*(U\\d|utf32).*")
              ? fill.asText("").getBytes(spelling.startsWith(">") ? UTF_32BE : UTF_32LE)
              : Base64.getDecoder().decode(fill.asText("")),
          bytes.length);
    } catch (IllegalArgumentException _) {
      throw fill.isNot("Base64");
    }
  }

  private static MemorySegment sized(byte[] bytes, int size) {
    return MemorySegment.ofArray(Arrays.copyOf(bytes, size));
  }

  private static ZigguratException unknown(JsonValue type, String name) {
    return StoredArrays.unsupported(type.file(), "the data type " + name);
  }
}
