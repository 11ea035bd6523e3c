package org.ziggurat.format.czi;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.storage.StoragePath;

/**
 * One file of a document, and where its segments start. The directory gives no sub-block's length,
 * so the distance to the next segment stands in for it until the sub-block is read.
 */
final class CziPart {
  private final StoragePath path;
  private final long base;
  private final long size;
  private final LongStream.Builder found = LongStream.builder();
  private long[] starts = {};

  CziPart(BinaryInput file, CziHeader header) {
    path = file.path();
    base = header.base();
    size = file.size();
    LongStream.of(header.directory(), header.metadata(), header.attachments())
        .forEach(position -> found.add(base + position));
    found.add(size);
  }

  StoragePath path() {
    return path;
  }

  /** Notes a segment that the file lists, and gives its position from the start of the file. */
  long register(long position) {
    if (position <= 0 || position >= size - base) {
      throw ZigguratException.damaged(path, "its directory lists data past its end");
    }
    found.add(base + position);
    return base + position;
  }

  /** Ends the registering. */
  void seal() {
    starts = found.build().sorted().toArray();
  }

  /** The most bytes that the segment at a registered position can have. */
  long room(long position) {
    int at = Arrays.binarySearch(starts, position + 1);
    return starts[at < 0 ? -at - 1 : at] - position;
  }
}
