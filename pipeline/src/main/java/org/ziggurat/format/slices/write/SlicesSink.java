package org.ziggurat.format.slices.write;

import static java.util.Objects.requireNonNull;
import static org.ziggurat.util.json.Json.object;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.Sink;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.tiff.write.PlaneEncoder;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;

/** Writes each plane to a file of its own. */
final class SlicesSink implements Sink {
  private final Plan plan;
  private final Store store;
  private final IdentityHashMap<Pyramid, SliceSet> sets = new IdentityHashMap<>();
  private final Map<String, SliceFile> open = new ConcurrentHashMap<>();

  SlicesSink(Plan plan, Store store) {
    this.plan = plan;
    this.store = store;
    SliceSet.allOf(plan).forEach(set -> sets.put(plan.pyramids().get(sets.size()), set));
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    SliceSet set = requireNonNull(sets.get(pyramid));
    Level level = pyramid.levels().getFirst();
    VoxelType type = pyramid.info().type();
    PlaneEncoder encoder = new PlaneEncoder(plan.compression(), type, level.chunk(), arena);
    return new Writer() {
      @Override
      public long write(int number, Block chunk) {
        Box box = chunk.box().intersect(Box.of(level.shape()));
        MemorySegment strip = encoder.encode(chunk, level.shape(), box.shape());
        String key = set.key(box.min().floorDiv(level.chunk()));
        SliceFile file =
            open.computeIfAbsent(
                key,
                _ ->
                    new SliceFile(
                        store.append(key),
                        level,
                        pyramid.info(),
                        (int) box.min().c(),
                        plan.compression()));
        if (file.add(box.min().y(), strip)) {
          open.remove(key);
        }
        return strip.byteSize();
      }

      @Override
      public long writeBackground(int number, Block chunk) {
        return write(number, chunk);
      }

      @Override
      public void close() {
        encoder.close();
      }
    };
  }

  @Override
  public void commit() {
    store.flush();
  }

  @Override
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {
    if (!open.isEmpty()) {
      throw new IllegalStateException("Slices still lack strips: " + open.keySet());
    }
    for (Pyramid pyramid : plan.pyramids()) {
      String key = requireNonNull(sets.get(pyramid)).folder() + SliceSet.METADATA;
      SliceSet.rest(pyramid.info())
          .value()
          .ifPresent(value -> store.putJson(key, object(MetadataJson.KEY, value)));
    }
    List<Object> images =
        plan.pyramids().stream().map(each -> requireNonNull(sets.get(each)).toJson()).toList();
    Map<String, @Nullable Object> manifest =
        object("manifestVersion", SliceSet.MANIFEST_VERSION, "images", images);
    receipt.addMetadata(SliceSet.MANIFEST, manifest);
    manifest.put(Receipt.KEY, receipt.toJson());
    store.putJson(SliceSet.MANIFEST, manifest);
    store.flush();
  }
}
