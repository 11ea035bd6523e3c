package org.ziggurat.format.zip.write;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;

/** How much of an archive's start to keep for {@link ZarrDocuments}, before any voxel is read. */
final class MetadataRoom {
  /** For the source's name, the settings and the notes in the receipt. */
  private static final long RECEIPT_BYTES = 3 << 10;

  // For numbers that are not known yet: checksums, display ranges and the positions of tiles.
  private static final long IMAGE_BYTES = 64;
  private static final long CHANNEL_BYTES = 96;
  private static final long TILE_BYTES = 96;

  /** For each group or array of a table. */
  private static final long TABLE_DOCUMENT_BYTES = 1200;

  private MetadataRoom() {}

  /** The size of the documents of blank images, and some more. */
  static long of(Plan plan, Dataset dataset, Inventory inventory) {
    AtomicLong bytes = new AtomicLong(RECEIPT_BYTES);
    ReceiptDraft draft = new ReceiptDraft(inventory);
    List<Receipt.Image> images = new ArrayList<>();
    for (Pyramid pyramid : plan.pyramids()) {
      images.add(Receipt.Image.of(pyramid, new Summary()));
      bytes.addAndGet(IMAGE_BYTES + CHANNEL_BYTES * pyramid.info().shape().c());
    }
    for (Source source : dataset.sources()) {
      source.tiling().ifPresent(tiles -> bytes.addAndGet(TILE_BYTES * tiles.positions().size()));
    }
    NgffDriver.V05.describeImages(
        plan,
        dataset,
        draft.describing(new Receipt(Receipt.VERSION, "", 0, "", List.of(), List.of(), images)),
        (key, document) -> {
          draft.written(key, document);
          if (ZarrDocuments.isOne(key)) {
            bytes.addAndGet(ZipEntryHeader.localBytes(key) + (long) document.length);
          }
        });
    long tables = inventory.countCopies(ZarrDocuments.NAME);
    return bytes.get() + bytes.get() / 50 + TABLE_DOCUMENT_BYTES * tables;
  }
}
