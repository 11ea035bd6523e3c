package org.ziggurat.convert.input;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.SourceFile;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Tiling;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.progress.JobControl;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.storage.remote.Parallel;
import org.ziggurat.storage.remote.Server;
import org.ziggurat.storage.remote.ServerPath;
import org.ziggurat.util.Digest;

/**
 * A digest of one state of a source: what its images are, the name, size and date of each file that
 * their voxels are read from, and samples of those files' bytes. It leaves out every other file,
 * and the source's folder, so that a share may be mounted at another path when resuming.
 */
public final class SourceStamp {
  private static final int MOST_SAMPLED_FILES = 64;
  private static final int MOST_SAMPLED_WEB_FILES = 8;

  /** Shared among the sampled files, though each gets its start, its middle and its end. */
  private static final int SAMPLES = 48;

  private static final int SAMPLE_BYTES = 4096;

  /** Not every web server sends ranges, so only a file's start is sampled there. */
  private static final int WEB_SAMPLE_BYTES = 32 << 10;

  /** The last part of a chunk's key, or all of it, in Zarr and N5. */
  private static final Pattern CHUNK_KEY = Pattern.compile("(c[./])?\\d[\\d./]*");

  private final JobControl control;

  /** A sum, so that files may be looked at in any order. */
  private final AtomicLong files = new AtomicLong();

  /**
   * The files to sample: those whose names hash lowest, so the order of visiting does not matter.
   */
  private final NavigableMap<Long, StoragePath> sampled = new TreeMap<>();

  private SourceStamp(JobControl control) {
    this.control = control;
  }

  /** Looks at every file, which takes one listing for each array on S3. */
  static String of(Dataset dataset, JobControl control) {
    SourceStamp stamp = new SourceStamp(control);
    Digest digest = describe(dataset);
    stamp.addPlainFiles(dataset.files());
    List<VoxelFiles> sets = voxelFiles(dataset);
    sets.forEach(set -> digest.add(set.meaning()));
    stamp.addVoxelFiles(sets);
    stamp.addSamples(digest);
    // A chunk that appeared after opening is in this stamp, so no cache may still call it absent.
    for (SourceFile file : dataset.files()) {
      if (file instanceof ServerPath remote) {
        remote.forgetAbsences();
      }
    }
    return digest.add(stamp.files.get()).toString();
  }

  /** Enough to tell one source from another, without looking at every slice or chunk. */
  public static String abridged(Dataset dataset) {
    SourceStamp stamp = new SourceStamp(new JobControl());
    stamp.addPlainFiles(dataset.files().stream().limit(MOST_SAMPLED_FILES).toList());
    return describe(dataset).add(stamp.files.get()).toString();
  }

  /** The files of all of a dataset's images and masks. */
  public static List<VoxelFiles> voxelFiles(Dataset dataset) {
    List<VoxelFiles> sets = new ArrayList<>();
    for (Source source : dataset.sources()) {
      sets.addAll(source.files(source.info().bounds()));
    }
    return sets;
  }

  private static Digest describe(Dataset dataset) {
    Digest digest = new Digest();
    for (Source source : dataset.sources()) {
      ImageInfo info = source.info();
      digest.add(info.name()).add(info.shape().toString()).add(info.type().toString());
      for (Axis axis : Axis.ALL) {
        Spacing spacing = info.calibration().get(axis);
        digest.add(Double.doubleToLongBits(spacing.step()));
        digest.add(Double.doubleToLongBits(spacing.origin()));
      }
      for (Channel channel : info.channels()) {
        digest.add(channel.name());
      }
      source
          .tiling()
          .filter(Tiling::isStitched)
          .ifPresent(tiling -> digest.add(tiling.positions().toString()));
    }
    return digest;
  }

  private void addPlainFiles(List<SourceFile> paths) {
    for (int index = 0; index < paths.size(); index++) {
      StoragePath path = StoragePath.of(paths.get(index));
      if (!path.isDirectory()) {
        add(path, path.fileName(), -1 - index);
      }
    }
  }

  private void addVoxelFiles(List<VoxelFiles> sets) {
    List<Integer> remote = new ArrayList<>();
    for (int index = 0; index < sets.size(); index++) {
      int number = index;
      VoxelFiles set = sets.get(index);
      StoragePath folder = StoragePath.of(set.folder());
      if (folder.hasHighLatency()) {
        remote.add(index);
      } else {
        new KeyScanner(
                set,
                folder.onDisk(),
                (key, position) -> {
                  if (add(folder.resolve(key), key, number)) {
                    set.onFound().accept(position);
                  }
                })
            .run();
      }
    }
    if (!remote.isEmpty()) {
      Parallel.forEach(
          remote.stream().flatMap(index -> requests(sets.get(index), index)), Runnable::run);
    }
  }

  private Stream<Runnable> requests(VoxelFiles set, int number) {
    ServerPath folder = (ServerPath) set.folder();
    if (!set.isWholeArray() || !folder.canList()) {
      return set.keys().get().map(key -> () -> add(folder.resolve(key), key, number));
    }
    int start = Server.child(folder.key(), "-").length() - 1;
    return Stream.of(
        () ->
            folder
                .bucket()
                .orElseThrow()
                .below(folder.key())
                .filter(file -> CHUNK_KEY.matcher(file.key().substring(start)).matches())
                .forEach(
                    file ->
                        add(number, file.key().substring(start), file.size() + " " + file.tag())));
  }

  /** Adds a file, if it is there. Plain files have negative numbers, and are sampled first. */
  private boolean add(StoragePath file, String key, int number) {
    Optional<String> state = file.state();
    if (state.isPresent()) {
      long name = add(number, key, state.get());
      // S3's tag is a digest of the content already.
      if (!(file instanceof ServerPath remote && remote.bucket().isPresent())) {
        offerSample(number < 0 ? number : (name * 0x9E3779B97F4A7C15L) >>> 1, file);
      }
    }
    return state.isPresent();
  }

  /** Returns a digest of the file's name. */
  private long add(int number, String key, String state) {
    control.checkpoint();
    Digest digest = new Digest().add(number).add(key);
    long name = digest.value();
    long whole = digest.add(state).value() * 0x9E3779B97F4A7C15L;
    files.addAndGet(whole ^ whole >>> 32);
    return name;
  }

  private synchronized void offerSample(long rank, StoragePath file) {
    sampled.put(rank, file);
    if (sampled.size() > (file.hasHighLatency() ? MOST_SAMPLED_WEB_FILES : MOST_SAMPLED_FILES)) {
      sampled.pollLastEntry();
    }
  }

  private void addSamples(Digest digest) {
    for (StoragePath file : sampled.values()) {
      control.checkpoint();
      boolean isWeb = file.hasHighLatency();
      int count = isWeb ? 1 : Math.max(3, SAMPLES / sampled.size());
      try (StoredBytes stored = file.open()) {
        byte[] bytes =
            new byte[(int) Math.min(stored.size(), isWeb ? WEB_SAMPLE_BYTES : SAMPLE_BYTES)];
        for (int i = 0; i < count; i++) {
          long offset = i == 0 ? 0 : (stored.size() - bytes.length) * i / (count - 1);
          stored.read(offset, MemorySegment.ofArray(bytes));
          digest.add(bytes);
        }
      } catch (IOException e) {
        throw ZigguratException.unreadable(file, e);
      }
    }
  }
}
