package org.ziggurat.format.hdf5.read;

import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.codec.decode.ChunkCodec;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ChecksumFilter;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.StoredType;

/** HDF5's own filters and the registered plug-ins, by their numbers. */
final class Hdf5Filters {
  private Hdf5Filters() {}

  /**
   * A filter as one or more steps, in the order of encoding.
   *
   * @param count the values in a chunk
   * @param dataset names the dataset in messages
   */
  static List<Filter> of(FilterInfo filter, StoredType element, long count, String dataset) {
    Dims options =
        Dims.of(IntStream.of(filter.getData()).mapToLong(Integer::toUnsignedLong).toArray());
    if (filter.getId() == 32008) {
      return BitShuffle.steps(options, element.bytes(), dataset);
    }
    return List.of(
        switch (filter.getId()) {
          case 1 -> Filter.of(ChunkCodec.ZLIB);
          case 2 -> Filter.shuffle(options.rank() > 0 ? (int) options.get(0) : element.bytes());
          case 3 -> new ChecksumFilter(ChecksumFilter.Algorithm.FLETCHER32, false);
          case 5 -> PackedValues.nBit(options, element, count, dataset);
          case 6 -> ScaleOffset.of(options, element, count, dataset);
          case 307 -> Filter.of(ChunkCodec.BZIP2);
          case 32000 -> Filter.of(ChunkCodec.LZF);
          case 32001 -> Filter.of(ChunkCodec.BLOSC);
          case 32004 -> Filter.of(ChunkCodec.LZ4_HDF5);
          case 32015 -> Filter.of(ChunkCodec.ZSTD);
          default -> throw ZigguratException.unsupported(dataset, "the filter " + nameOf(filter));
        });
  }

  private static String nameOf(FilterInfo filter) {
    String name = filter.getId() == 4 ? "szip" : filter.getName();
    return name.equals("undefined")
        ? "number " + filter.getId()
        : name + " (number " + filter.getId() + ")";
  }
}
