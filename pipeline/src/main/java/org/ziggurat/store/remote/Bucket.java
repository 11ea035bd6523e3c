package org.ziggurat.store.remote;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** One bucket of S3. Every request is retried, and every failure is a sentence. */
public final class Bucket implements Server {
  /** The most keys that S3 lists, or deletes, in one request. */
  public static final int PAGE_KEYS = 1000;

  private static final int LARGEST_DOCUMENT = 128 << 20;

  /** Made at the first request, since that takes a moment. */
  private final Supplier<S3Client> client;

  private final String name;
  private final Retries retries;
  private final Runnable fence;

  /** An object in a listing. */
  public record Entry(String key, long size, String tag) {}

  /** A small object, read whole. */
  public record Document(MemorySegment content, String tag) {
    public byte[] bytes() {
      return content.toArray(JAVA_BYTE);
    }

    public String text() {
      return new String(bytes(), UTF_8);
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
        () -> {});
  }

  private Bucket(Supplier<S3Client> client, String name, Retries retries, Runnable fence) {
    this.client = client;
    this.name = name;
    this.retries = retries;
    this.fence = fence;
  }

  /** How long a server may be silent. */
  public static Duration timeout() {
    return Duration.ofMillis(Retries.timeoutMillis());
  }

  /** The same bucket, which runs a check before each try at changing anything. */
  public Bucket fencedBy(Runnable check) {
    return new Bucket(client, name, retries, check);
  }

  /** Throws once the work that uses this bucket is cancelled. */
  public void checkpoint() {
    if (retries.haste().hasBegun()) {
      throw new CancelledException();
    }
  }

  /** Whether cancelling has left a request unanswered, which may yet land. */
  public boolean hasGivenUp() {
    return retries.haste().hasGivenUp();
  }

  /** While this is set, cancelling cuts no request short. */
  public void setPatient(boolean patient) {
    retries.haste().setSuspended(patient);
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
  public Optional<Download> send(String key, long offset, long length) throws IOException {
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
        return Optional.of(Download.pastTheEnd());
      }
      throw S3Errors.explain("read " + locate(key), name, e);
    }
    SdkHttpResponse response = body.response().sdkHttpResponse();
    return Optional.of(
        Download.of(locate(key), response.statusCode(), response::firstMatchingHeader, body));
  }

  /** Reads a small object; nothing if it is absent. */
  public Optional<Document> read(String key) {
    return retries.run(
        "read " + locate(key),
        () -> {
          try (Download download = request(key, 0, WHOLE).orElse(null)) {
            if (download == null) {
              return Optional.empty();
            }
            if (download.version().size() > LARGEST_DOCUMENT) {
              throw ZigguratException.damaged(locate(key), "it is far too long");
            }
            byte[] bytes = new byte[(int) download.version().size()];
            download.read(MemorySegment.ofArray(bytes));
            return Optional.of(
                new Document(MemorySegment.ofArray(bytes), download.version().tag()));
          }
        });
  }

  /** Writes a small object. */
  public void write(String key, byte[] bytes) {
    change(key, s3 -> s3.putObject(put -> put.bucket(name).key(key), RequestBody.fromBytes(bytes)));
  }

  /**
   * Writes a small object only if it still has a tag, or for null only if it is absent. Some
   * servers know no such conditions, and an answer may be lost, so only reading tells who won.
   */
  public void writeIf(String key, @Nullable String tag, byte[] bytes) {
    boolean isUnderstood =
        change(
            key,
            s3 -> {
              try {
                s3.putObject(
                    put ->
                        put.bucket(name)
                            .key(key)
                            .ifMatch(tag)
                            .ifNoneMatch(tag == null ? "*" : null),
                    RequestBody.fromBytes(bytes));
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
        pages.forEach(page -> delete(page.files().stream().map(Entry::key).filter(which).toList()));
  }

  /** Deletes up to {@link #PAGE_KEYS} objects, in no order. */
  public void delete(List<String> keys) {
    if (keys.isEmpty()) {
      return;
    }
    List<ObjectIdentifier> objects =
        keys.stream().map(key -> ObjectIdentifier.builder().key(key).build()).toList();
    change(
        keys.getFirst(),
        s3 -> {
          // The request succeeds even where some of its keys fail.
          for (S3Error error :
              s3.deleteObjects(
                      request ->
                          request.bucket(name).delete(all -> all.objects(objects).quiet(true)))
                  .errors()) {
            if (S3Errors.isPassing(error.code())) {
              throw new UncheckedIOException(new Retries.BusyException(500, Optional.empty()));
            }
            if (!error.code().equals("NoSuchKey")) {
              throw S3Errors.refusal("delete " + locate(error.key()), name, 200, error.code());
            }
          }
          return keys;
        });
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
    return change(key, request, retries.haste()::watch);
  }

  /** As {@link #change}, for a request that sends a payload. */
  <T> T upload(String key, Payload payload, BiFunction<S3Client, RequestBody, T> request) {
    return change(
        key,
        s3 -> request.apply(s3, payload.body()),
        step -> retries.haste().watchUpload(step, payload.startClock()));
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
    return retries.run(what, () -> retries.haste().watch(() -> tryOnce(what, request)));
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
