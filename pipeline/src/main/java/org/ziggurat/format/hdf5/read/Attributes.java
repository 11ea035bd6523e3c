package org.ziggurat.format.hdf5.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jhdf.dataset.DatasetReader;
import io.jhdf.exceptions.HdfException;
import io.jhdf.exceptions.UnsupportedHdfException;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.datatype.VariableLength;
import io.jhdf.object.message.AttributeInfoMessage;
import io.jhdf.object.message.AttributeMessage;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.VoxelType;

/** An HDF5 object's attributes that are text or a few numbers. Others are ignored. */
public final class Attributes {
  public static final Attributes NONE = new Attributes();

  private static final int MOST_VALUES = 64;
  private static final int HEAP_ID_BYTES = 8;

  private final Map<String, Supplier<List<String>>> values = new HashMap<>();

  private Attributes() {}

  /**
   * Values are read on demand, since each text takes reading a whole heap block, and an object may
   * have thousands.
   *
   * @param what names the attributes in a message
   */
  static Attributes read(Hdf5File file, ObjectHeader header, String what) {
    Attributes attributes = new Attributes();
    for (AttributeMessage message : file.with(what, storage -> messages(header, storage))) {
      attributes.values.put(
          message.getName(),
          new Lazy<>(() -> file.with(what, storage -> valuesOf(message, storage))));
    }
    return attributes;
  }

  private static List<AttributeMessage> messages(ObjectHeader header, BoundedStorage storage) {
    List<AttributeMessage> messages = new ArrayList<>();
    for (ObjectHeader.Entry entry : entries(header, storage)) {
      BitSet flags = BitSet.valueOf(new long[] {entry.flags()});
      ByteBuffer bytes = entry.bytes().slice().order(ByteOrder.LITTLE_ENDIAN);
      parse(header, () -> new AttributeMessage(bytes, storage, flags)).ifPresent(messages::add);
    }
    return messages;
  }

  /** The attributes' messages, from the header itself and from its heap. */
  static List<ObjectHeader.Entry> entries(ObjectHeader header, BoundedStorage storage) {
    List<ObjectHeader.Entry> entries = new ArrayList<>(header.all(ObjectHeader.ATTRIBUTE));
    for (ObjectHeader.Entry entry : header.all(ObjectHeader.ATTRIBUTE_INFO)) {
      AttributeInfoMessage info = entry.parse(AttributeInfoMessage.class, storage);
      if (info.getFractalHeapAddress() != FieldReader.UNDEFINED) {
        FractalHeap heap = new FractalHeap(storage, info.getFractalHeapAddress());
        // A record starts with the attribute's id in the heap, and its message's flags.
        BTreeV2Header.forEachRecord(
            storage,
            info.getAttributeNameBTreeAddress(),
            record -> {
              ByteBuffer message = heap.get(record.take(HEAP_ID_BYTES));
              entries.add(
                  new ObjectHeader.Entry(ObjectHeader.ATTRIBUTE, record.nextByte(), message));
            });
      }
    }
    return entries;
  }

  /** The names of the attributes, sorted. */
  public List<String> names() {
    return values.keySet().stream().sorted().toList();
  }

  /** An attribute's values as text; none if it is absent. */
  public List<String> texts(String name) {
    return values.getOrDefault(name, List::of).get();
  }

  /** An attribute's first value; empty if it is absent. */
  public String text(String name) {
    return texts(name).stream().findFirst().orElse("");
  }

  /** An attribute's numbers, whether stored as numbers or as text; NaN for other words. */
  public List<Double> numbers(String name) {
    return texts(name).stream().flatMap(text -> MetadataText.numbers(text).stream()).toList();
  }

  /** An attribute's first number; NaN if it has none. */
  public double number(String name) {
    return numbers(name).stream().findFirst().orElse(Double.NaN);
  }

  private static Optional<AttributeMessage> parse(
      ObjectHeader header, Supplier<AttributeMessage> parser) {
    try {
      return Optional.of(parser.get());
    } catch (HdfException e) {
      // If the header passed its checksum, this is not damage but a type that jHDF lacks and no
      // image needs.
      if (!header.checksummed() && !(e instanceof UnsupportedHdfException)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private static List<String> valuesOf(AttributeMessage attribute, BoundedStorage storage) {
    long count = attribute.getDataSpace().getTotalLength();
    int size = attribute.getDataType().getSize();
    boolean fixedText = attribute.getDataType() instanceof StringData;
    if (count < 1 || size < 1 || (count > MOST_VALUES && !(fixedText && size == 1))) {
      return List.of();
    }
    ByteBuffer data = attribute.getDataBuffer();
    if (fixedText) {
      // Imaris spells a text as an array of single characters.
      return size == 1
          ? List.of(decode(data))
          : IntStream.range(0, (int) count)
              .mapToObj(i -> decode(data.slice(i * size, size)))
              .toList();
    }
    if (attribute.getDataType() instanceof VariableLength type && type.isVariableLengthString()) {
      return List.of((String[]) DatasetReader.readDataset(type, data, (int) count, storage));
    }
    MemorySegment numbers = MemorySegment.ofBuffer(data);
    return DataTypes.element(attribute.getDataType()).stream()
        .flatMap(
            element ->
                LongStream.range(0, count)
                    .mapToObj(i -> spell(element.type(), element.getBits(numbers, i))))
        .toList();
  }

  /** A float32 of 0.1 means 0.1, and not the double that is nearest to it. */
  private static String spell(VoxelType type, long bits) {
    return type == VoxelType.FLOAT32
        ? Float.toString(Float.intBitsToFloat((int) bits))
        : Double.toString(type.toDouble(bits));
  }

  /** HDF5's character sets are ASCII and UTF-8, and UTF-8 covers both. */
  private static String decode(ByteBuffer bytes) {
    byte[] text = new byte[bytes.remaining()];
    bytes.get(bytes.position(), text);
    return MetadataText.decode(text, UTF_8).strip();
  }
}
