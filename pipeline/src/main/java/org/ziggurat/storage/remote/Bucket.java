package org.ziggurat.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.settings.Settings;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.DeleteObjectsResponse;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** One bucket of S3. Every request is retried, and a failure is a {@link ZigguratException}. */
public final class Bucket implements Server {
  /** The most keys that S3 lists, or deletes, in one request. */
  static final int PAGE_KEYS = 1000;

  private static final int LARGEST_DOCUMENT = 128 << 20;

  /** Made at the first request, since that takes a moment. */
  private final Supplier<S3Client> client;

  private final String name;
  private final Retries retries;
  private final Runnable fence;

  /** Set once the server has said that it does not support conditional requests. */
  private final AtomicBoolean lacksConditions;

  private final ContentMd5 checksum;

  /** An object in a listing. */
  public record Entry(String key, long size, String tag) {}

  /** A small object, read whole. */
  @SuppressWarnings("ArrayRecordComponent") // Documents are never compared.
  public record Document(byte[] bytes, String tag) {
    public String text() {
      return new String(bytes, UTF_8);
    }
  }

  /**
   * A part of a listing.
   *
   * @param folders keys, without their last slash
   * @param next continues the listing, unless it is null
   */
  record Page(List<Entry> files, List<String> folders, @Nullable String next) {}

  Bucket(String name, Settings settings) {
    this(
        () -> S3Clients.of(settings),
        name,
        new Retries("check --s3-endpoint and the network"),
        () -> {},
        new AtomicBoolean(),
        new ContentMd5());
  }

  private Bucket(
      Supplier<S3Client> client,
      String name,
      Retries retries,
      Runnable fence,
      AtomicBoolean lacksConditions,
      ContentMd5 checksum) {
    this.checksum = checksum;
    this.lacksConditions = lacksConditions;
    this.client = client;
    this.name = name;
    this.retries = retries;
    this.fence = fence;
  }

  /**
   * The same bucket with a fence: a check that runs before each write or deletion, and throws if
   * another conversion has taken the output over.
   */
  public Bucket fencedBy(Runnable check) {
    return new Bucket(client, name, retries, check, lacksConditions, checksum);
  }

  /** Throws once the work that uses this bucket is cancelled. */
  public void checkpoint() {
    if (retries.cancelTimeout().hasBegun()) {
      throw new CancelledException();
    }
  }

  /** Whether cancelling has left a request unanswered, which may yet land. */
  public boolean hasGivenUp() {
    return retries.cancelTimeout().hasGivenUp();
  }

  /** While this is set, cancelling cuts no request short. */
  public void setUncancellable(boolean uncancellable) {
    retries.cancelTimeout().setSuspended(uncancellable);
  }

  ContentMd5 checksum() {
    return checksum;
  }

  String name() {
    return name;
  }

  @Override
  public String origin() {
    return "s3://" + name;
  }

  @Override
  public Retries retries() {
    return retries;
  }

  @Override
  public Optional<ResponseBody> send(String key, long offset, long length) throws IOException {
    ResponseInputStream<GetObjectResponse> body;
    try {
      body =
          client
              .get()
              .getObject(get -> get.bucket(name).key(key).range(Server.range(offset, length)));
    } catch (SdkException | UncheckedIOException e) {
      if (e instanceof S3Exception answer && S3Errors.code(answer).equals("NoSuchKey")) {
        return Optional.empty();
      }
      if (e instanceof S3Exception answer && answer.statusCode() == 416) {
        return Optional.of(ResponseBody.pastTheEnd());
      }
      throw S3Errors.explain("read " + locate(key), name, e);
    }
    SdkHttpResponse response = body.response().sdkHttpResponse();
    return Optional.of(
        ResponseBody.of(locate(key), response.statusCode(), response::firstMatchingHeader, body));
  }

  /** Reads a small object; nothing if it is absent. */
  public Optional<Document> read(String key) {
    return download(
        key,
        0,
        WHOLE,
        response -> {
          if (response == null) {
            return Optional.empty();
          }
          if (response.version().size() > LARGEST_DOCUMENT) {
            throw ZigguratException.damaged(locate(key), "it is far too long");
          }
          byte[] bytes = response.readStart(LARGEST_DOCUMENT);
          return Optional.of(new Document(bytes, response.version().tag()));
        });
  }

  /** Writes a small object. */
  public void write(String key, byte[] bytes) {
    AtomicInteger tries = new AtomicInteger();
    change(key, s3 -> put(s3, key, RequestBody.fromBytes(bytes), tries));
  }

  /** Writes an object in one request. */
  void write(String key, UploadBody content) {
    AtomicInteger tries = new AtomicInteger();
    upload(key, content, (s3, body) -> put(s3, key, body, tries));
  }

  /**
   * One try at a write that cannot replace a later writer's object, however late it lands. The
   * first only creates. Each further one replaces only the version that it saw while the fence
   * still held.
   */
  private PutObjectResponse put(S3Client s3, String key, RequestBody body, AtomicInteger tries) {
    PutObjectRequest.Builder request = PutObjectRequest.builder().bucket(name).key(key);
    boolean isConditional = !lacksConditions.get();
    if (isConditional) {
      Optional<String> seen = tries.getAndIncrement() == 0 ? Optional.empty() : tagOf(s3, key);
      fence.run();
      seen.ifPresentOrElse(request::ifMatch, () -> request.ifNoneMatch("*"));
    }
    try {
      return checksum.send(body, md5 -> s3.putObject(request.contentMD5(md5).build(), body));
    } catch (S3Exception e) {
      if (isConditional && e.statusCode() == 501) {
        lacksConditions.set(true);
      } else if (e.statusCode() != 412
          && e.statusCode() != 409
          && !S3Errors.code(e).equals("NoSuchKey")) {
        throw e;
      }
      if (tries.get() == 1 && e.statusCode() == 412) {
        return put(s3, key, body, tries); // The object is there, which is no reason to pause.
      }
      throw new UncheckedIOException(new Retries.BusyException(e.statusCode(), Optional.empty()));
    }
  }

  private Optional<String> tagOf(S3Client s3, String key) {
    try {
      return Optional.ofNullable(s3.headObject(head -> head.bucket(name).key(key)).eTag());
    } catch (S3Exception e) {
      if (e.statusCode() != 404) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /**
   * Writes a small object only if it still has a tag, or for null only if it is absent. Some
   * servers know no such conditions, and an answer may be lost, so the caller must read it back to
   * learn whose write succeeded.
   */
  public void writeIf(String key, @Nullable String tag, byte[] bytes) {
    boolean isUnderstood =
        change(
            key,
            s3 -> {
              try {
                RequestBody body = RequestBody.fromBytes(bytes);
                PutObjectRequest.Builder put =
                    PutObjectRequest.builder()
                        .bucket(name)
                        .key(key)
                        .ifMatch(tag)
                        .ifNoneMatch(tag == null ? "*" : null);
                checksum.send(body, md5 -> s3.putObject(put.contentMD5(md5).build(), body));
              } catch (S3Exception e) {
                if (e.statusCode() == 501) {
                  return false;
                }
                if (e.statusCode() != 412 && !S3Errors.code(e).equals("NoSuchKey")) {
                  throw e;
                }
              }
              return true;
            });
    if (!isUnderstood) {
      lacksConditions.set(true);
      write(key, bytes);
    }
  }

  /** Lists all that lies below a folder, or without {@code deep} only what lies in it. */
  Page page(String folder, boolean deep, int most, @Nullable String token) {
    String prefix = folder.isEmpty() ? "" : folder + "/";
    ListObjectsV2Response page =
        ask(
            "list " + locate(folder),
            s3 ->
                s3.listObjectsV2(
                    list ->
                        list.bucket(name)
                            .prefix(prefix)
                            .delimiter(deep ? null : "/")
                            .maxKeys(most)
                            .continuationToken(token)));
    String next = Objects.equals(page.isTruncated(), true) ? page.nextContinuationToken() : null;
    if (page.isTruncated() == null
        || (page.isTruncated() && (next == null || next.equals(token)))) {
      throw new ZigguratException(
          "Cannot list "
              + locate(folder)
              + ": the server's answer is not S3's; check --s3-endpoint.");
    }
    return new Page(
        page.contents().stream()
            .filter(object -> !object.key().endsWith("/")) // Consoles mark folders so.
            .map(object -> new Entry(object.key(), object.size(), String.valueOf(object.eTag())))
            .toList(),
        page.commonPrefixes().stream().map(each -> each.prefix().replaceFirst("/$", "")).toList(),
        next);
  }

  /** The pages of a listing, each asked for when it is needed. */
  Stream<Page> pages(String folder, boolean deep, int most) {
    return Stream.iterate(
        page(folder, deep, most, null),
        Objects::nonNull,
        page -> page.next() == null ? null : page(folder, deep, most, page.next()));
  }

  /** Every object below a folder, at any depth. */
  public Stream<Entry> below(String folder) {
    return pages(folder, true, PAGE_KEYS).flatMap(page -> page.files().stream());
  }

  /** Whether any object lies below a folder. Some servers go on listing a folder that is empty. */
  public boolean holdsAny(String folder) {
    return pages(folder, true, 16).anyMatch(page -> !page.files().isEmpty());
  }

  /** Deletes those objects below a folder whose keys pass a test. */
  public void deleteBelow(String folder, Predicate<String> which) {
    prepareToDelete(folder, which).run();
  }

  /** Begins the listing for {@link #deleteBelow}, and gives the step that does the rest. */
  public Runnable prepareToDelete(String folder, Predicate<String> which) {
    Stream<Page> pages = pages(folder, true, PAGE_KEYS);
    return () ->
        pages.forEach(
            page ->
                deleteObjects(
                    page.files().stream()
                        .filter(file -> which.test(file.key()))
                        .map(
                            file ->
                                ObjectIdentifier.builder().key(file.key()).eTag(file.tag()).build())
                        .toList()));
  }

  /** Deletes up to 1,000 objects, in no order. */
  public void delete(List<String> keys) {
    deleteObjects(keys.stream().map(key -> ObjectIdentifier.builder().key(key).build()).toList());
  }

  /**
   * An object that is given with its ETag is deleted only if it still has that, so a delayed
   * request cannot delete a newer one.
   */
  private void deleteObjects(List<ObjectIdentifier> objects) {
    if (objects.isEmpty()) {
      return;
    }
    change(
        objects.getFirst().key(),
        s3 -> {
          // The request succeeds even where some of its keys fail.
          for (S3Error error : tryToDelete(s3, objects).errors()) {
            if (S3Errors.isTransient(error.code())) {
              throw new UncheckedIOException(new Retries.BusyException(500, Optional.empty()));
            }
            if (!error.code().equals("NoSuchKey")) {
              throw S3Errors.refusal("delete " + locate(error.key()), name, 200, error.code());
            }
          }
          return objects;
        });
  }

  private DeleteObjectsResponse tryToDelete(S3Client s3, List<ObjectIdentifier> objects) {
    try {
      return s3.deleteObjects(
          request -> request.bucket(name).delete(all -> all.objects(objects).quiet(true)));
    } catch (S3Exception e) {
      if (objects.getFirst().eTag() == null || (e.statusCode() != 400 && e.statusCode() != 501)) {
        throw e;
      }
      return tryToDelete(
          s3, objects.stream().map(object -> object.copy(plain -> plain.eTag(null))).toList());
    }
  }

  /** Copies an object on the server. */
  public void copy(Entry from, String to) {
    if (from.size() > Multipart.LARGEST_PART) {
      Multipart.copy(this, from, to, Multipart.LARGEST_PART);
    } else {
      change(
          to,
          s3 ->
              s3.copyObject(
                  copy ->
                      copy.sourceBucket(name)
                          .sourceKey(from.key())
                          .copySourceIfMatch(from.tag())
                          .destinationBucket(name)
                          .destinationKey(to)));
    }
  }

  /** Aborts every unfinished upload below a folder. Their parts are unlisted, but paid for. */
  public void abortUploads(String folder) {
    Multipart.abortAll(this, folder);
  }

  /** Makes a request that changes a key. */
  <T> T change(String key, Function<S3Client, T> request) {
    return change(key, request, retries.cancelTimeout()::watch);
  }

  /** As {@link #change}, for a request with a body. */
  <T> T upload(String key, UploadBody content, BiFunction<S3Client, RequestBody, T> request) {
    return change(
        key,
        s3 -> request.apply(s3, content.body()),
        step -> retries.cancelTimeout().watchUpload(step, content.startClock()));
  }

  private <T> T change(String key, Function<S3Client, T> request, Watch<T> watch) {
    String what = "write " + locate(key);
    return retries.run(
        what,
        () -> {
          fence.run();
          return watch.run(() -> tryOnce(what, request));
        });
  }

  /** Makes a request; {@code what} completes "Cannot …". */
  <T> T ask(String what, Function<S3Client, T> request) {
    return retries.run(what, () -> retries.cancelTimeout().watch(() -> tryOnce(what, request)));
  }

  private <T> T tryOnce(String what, Function<S3Client, T> request) throws IOException {
    try {
      return request.apply(client.get());
    } catch (SdkException | UncheckedIOException e) {
      throw S3Errors.explain(what, name, e);
    }
  }

  private interface Watch<T> {
    T run(Retries.Attempt<T> step) throws IOException;
  }
}
