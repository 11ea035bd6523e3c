package org.ziggurat.storage.remote;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.storage.Folders;

/**
 * The folders of a bucket that is read as an input, and that may not allow listing. Where it does
 * not, they are found as on a web server.
 *
 * <p>Without that right, S3 refuses a missing key just as it does a forbidden one. A refusal of
 * metadata is then taken for absence, since every format looks for files that may not be there. A
 * refusal of voxels never is.
 */
final class GetOnlyTree implements RemoteFiles.Tree {
  private static final int MOST_REMEMBERED = 4096;
  private static final Pattern OPTIONAL =
      Pattern.compile(
          "(?s)(.*/)?(\\.z\\w+|zmetadata|[^/]*\\.(json|xml)|"
              + Pattern.quote(Folders.WORK)
              + "/(lock|journal/0))");

  private final Bucket bucket;
  private final RemoteFiles.Tree listed;
  private final RemoteFiles.Tree unlisted;

  /** Whether listing a folder has been allowed. The answer holds for all that lies below it. */
  private final Map<String, Boolean> answers = new ConcurrentHashMap<>();

  GetOnlyTree(Bucket bucket, RemoteFiles files) {
    this.bucket = bucket;
    listed = new BucketTree(bucket);
    unlisted = new WebTree(files);
  }

  private Optional<Boolean> answerFor(String folder) {
    Boolean answer = answers.get(folder);
    return answer != null || folder.isEmpty()
        ? Optional.ofNullable(answer)
        : answerFor(BucketTree.parent(folder));
  }

  @Override
  public boolean canList(String folder) {
    return answerFor(folder).orElse(true);
  }

  /** Lists a folder that nothing is known of, to learn whether that is allowed. */
  private boolean mayList(String folder, Runnable listing) {
    Optional<Boolean> known = answerFor(folder);
    if (known.isPresent()) {
      return known.get();
    }
    boolean isAllowed = true;
    try {
      listing.run();
    } catch (DeniedException _) {
      isAllowed = false;
    }
    if (answers.size() < MOST_REMEMBERED) {
      answers.put(folder, isAllowed);
    }
    return isAllowed;
  }

  private RemoteFiles.Tree treeOf(String folder) {
    Runnable listing =
        folder.isEmpty() ? () -> bucket.page("", false, 1, null) : () -> listed.isFolder(folder);
    return mayList(folder, listing) ? listed : unlisted;
  }

  @Override
  public boolean mayBeAbsent(String refusedKey) {
    return OPTIONAL.matcher(refusedKey).matches()
        && treeOf(BucketTree.parent(refusedKey)).equals(unlisted);
  }

  @Override
  public boolean isFolder(String key) {
    return treeOf(key).isFolder(key);
  }

  @Override
  public boolean lacksFile(String key) {
    return listed.lacksFile(key);
  }

  @Override
  public boolean lacksFolder(String key) {
    return listed.lacksFolder(key);
  }

  @Override
  public Stream<String> names(String folder) {
    return treeOf(folder).names(folder);
  }

  @Override
  public void forget() {
    listed.forget();
  }

  @Override
  public void stamp(String folder, Predicate<String> counts, Consumer<String> into) {
    treeOf(folder).stamp(folder, counts, into);
  }
}
