package org.ziggurat.storage.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/** An upload in parts, which becomes an object only when it is completed. */
record Multipart(Bucket bucket, String key, String id) {
  static final int MOST_PARTS = 10_000;
  static final long LARGEST_PART = 5L << 30;

  /** S3 takes no less than 5 MiB in any part but the last. */
  static final long USUAL_PART = 8 << 20;

  /** The size of a part, from 1. It doubles every thousand, so that 10,000 hold 7.8 TiB. */
  static long partBytes(int number) {
    return USUAL_PART << ((number - 1) / 1000);
  }

  static Multipart begin(Bucket bucket, String key) {
    String id =
        bucket
            .change(
                key,
                s3 -> s3.createMultipartUpload(create -> create.bucket(bucket.name()).key(key)))
            .uploadId();
    return new Multipart(bucket, key, id);
  }

  /** Sends a part, and gives its tag. */
  String send(int number, UploadBody content) {
    UploadPartRequest.Builder part =
        UploadPartRequest.builder().bucket(bucket.name()).key(key).uploadId(id).partNumber(number);
    return bucket
        .upload(
            key,
            content,
            (s3, body) ->
                bucket
                    .checksum()
                    .send(body, md5 -> s3.uploadPart(part.contentMD5(md5).build(), body)))
        .eTag();
  }

  /** Makes the object from parts with these tags, which hold {@code size} bytes in all. */
  void complete(List<String> tags, long size) {
    List<CompletedPart> parts =
        IntStream.range(0, tags.size())
            .mapToObj(i -> CompletedPart.builder().partNumber(i + 1).eTag(tags.get(i)).build())
            .toList();
    AtomicInteger tries = new AtomicInteger();
    bucket.change(
        key,
        s3 -> {
          boolean isRepeat = tries.getAndIncrement() > 0;
          try {
            return s3.completeMultipartUpload(
                done ->
                    done.bucket(bucket.name())
                        .key(key)
                        .uploadId(id)
                        .multipartUpload(all -> all.parts(parts)));
          } catch (S3Exception e) {
            // An earlier try may have worked although its answer was lost.
            if (isRepeat
                && S3Errors.code(e).equals("NoSuchUpload")
                && s3.headObject(head -> head.bucket(bucket.name()).key(key)).contentLength()
                    == size) {
              return key;
            }
            throw e;
          }
        });
  }

  void abort() {
    bucket.ask(
        "abort the upload of " + bucket.locate(key),
        s3 -> {
          try {
            s3.abortMultipartUpload(abort -> abort.bucket(bucket.name()).key(key).uploadId(id));
          } catch (S3Exception e) {
            if (e.statusCode() != 404) {
              throw e;
            }
          }
          return key;
        });
  }

  /** Where the keys may not list or abort uploads, they are left to the bucket's own rules. */
  static void abortAll(Bucket bucket, String folder) {
    try {
      for (ListMultipartUploadsResponse page = list(bucket, folder, null, null); ; ) {
        Parallel.forEach(
            page.uploads().stream().filter(upload -> upload.key().startsWith(folder + "/")),
            upload -> new Multipart(bucket, upload.key(), upload.uploadId()).abort());
        if (!Objects.equals(page.isTruncated(), true) || page.uploads().isEmpty()) {
          return;
        }
        page = list(bucket, folder, page.nextKeyMarker(), page.nextUploadIdMarker());
      }
    } catch (DeniedException _) {
      // They cost money, but do the output no harm.
    }
  }

  private static ListMultipartUploadsResponse list(
      Bucket bucket, String folder, @Nullable String afterKey, @Nullable String afterId) {
    return bucket.ask(
        "list the uploads in " + bucket.locate(folder),
        s3 ->
            s3.listMultipartUploads(
                list ->
                    list.bucket(bucket.name())
                        .prefix(folder + "/")
                        .keyMarker(afterKey)
                        .uploadIdMarker(afterId)));
  }

  /** Copies, on the server, an object that is too large for one request. */
  static void copy(Bucket bucket, Bucket.Entry from, String to, long partBytes) {
    Multipart upload = begin(bucket, to);
    List<String> tags = new ArrayList<>();
    for (long offset = 0; offset < from.size(); offset += partBytes) {
      String range = Server.range(offset, Math.min(partBytes, from.size() - offset));
      int number = tags.size() + 1;
      tags.add(
          bucket
              .change(
                  to,
                  s3 ->
                      s3.uploadPartCopy(
                          part ->
                              part.sourceBucket(bucket.name())
                                  .sourceKey(from.key())
                                  .copySourceRange(range)
                                  .destinationBucket(bucket.name())
                                  .destinationKey(to)
                                  .uploadId(upload.id)
                                  .partNumber(number)))
              .copyPartResult()
              .eTag());
    }
    upload.complete(tags, from.size());
  }
}
