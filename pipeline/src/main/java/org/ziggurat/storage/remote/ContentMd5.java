package org.ziggurat.storage.remote;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Adds {@code Content-MD5} to a bucket's uploads once the bucket has asked for it, as one with a
 * default retention (Object Lock) does. Unlike S3's newer checksums, this one need not be declared
 * when an upload in parts begins.
 */
final class ContentMd5 {
  private volatile boolean isRequired;

  /** Sends a body, by a request that takes the header's value, or null for no header. */
  <T> T send(RequestBody body, Function<@Nullable String, T> request) {
    if (!isRequired) {
      try {
        return request.apply(null);
      } catch (S3Exception e) {
        if (e.statusCode() != 400 || !String.valueOf(e.getMessage()).contains("Content-MD5")) {
          throw e;
        }
        isRequired = true;
      }
    }
    return request.apply(digestOf(body));
  }

  private static String digestOf(RequestBody body) {
    try (DigestInputStream in =
        new DigestInputStream(
            body.contentStreamProvider().newStream(), MessageDigest.getInstance("MD5"))) {
      in.transferTo(OutputStream.nullOutputStream());
      return Base64.getEncoder().encodeToString(in.getMessageDigest().digest());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has MD5", e);
    }
  }
}
