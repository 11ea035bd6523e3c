package org.ziggurat.convert.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.convert.output.LeaseFile;
import org.ziggurat.storage.remote.Bucket;

/** The object that holds the lease of an output in a bucket. */
record BucketLease(Bucket bucket, String key) implements LeaseFile {
  @Override
  public Optional<Content> read() {
    return bucket.read(key).map(document -> new Content(document.text(), document.tag()));
  }

  @Override
  public void writeIf(@Nullable String tag, String text) {
    bucket.writeIf(key, tag, text.getBytes(UTF_8));
  }

  @Override
  public void delete() {
    bucket.delete(List.of(key));
  }

  @Override
  public void checkpoint() {
    bucket.checkpoint();
  }

  @Override
  public boolean mayStillChange() {
    return bucket.hasGivenUp();
  }
}
