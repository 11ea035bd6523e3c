package org.ziggurat.storage.remote;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoredBytes;

/** A temporary object that a conversion reads back in parts, with a request for each. */
record UploadedValue(Bucket bucket, String key, long size) implements StoredBytes {
  static UploadedValue open(Bucket bucket, String key) {
    return bucket.download(
        key,
        0,
        1,
        response ->
            new UploadedValue(bucket, key, require(response, bucket, key).version().size()));
  }

  @Override
  public void read(long offset, MemorySegment into) {
    bucket.download(
        key,
        offset,
        into.byteSize(),
        response -> {
          require(response, bucket, key).read(into);
          return into;
        });
  }

  private static ResponseBody require(@Nullable ResponseBody response, Bucket bucket, String key) {
    if (response == null) {
      throw new ZigguratException(
          "The temporary file "
              + bucket.locate(key)
              + " is missing; use --resume to make it again.");
    }
    return response;
  }
}
