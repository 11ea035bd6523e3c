package org.ziggurat.format.hdf5.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jhdf.GroupSymbolTableNode;
import io.jhdf.LocalHeap;
import io.jhdf.SymbolTableEntry;
import io.jhdf.btree.BTreeV1;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.object.message.SymbolTableMessage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** Where a name in a group leads. */
sealed interface Link {
  /** The cache type of a symbol table entry that is a soft link. */
  int SOFT_ENTRY = 2;

  /** To an object's header. */
  record Hard(long address) implements Link {}

  /** To a path, in another file if one is named. */
  record Named(String file, String path) implements Link {}

  /** A group's links, from its header, from a heap, or from the symbol table of early versions. */
  static Map<String, Link> readAll(ObjectHeader header, BoundedStorage storage) {
    Map<String, Link> links = new HashMap<>();
    for (ObjectHeader.Entry entry : header.all(ObjectHeader.SYMBOL_TABLE)) {
      addSymbols(entry.parse(SymbolTableMessage.class, storage), storage, links);
    }
    for (ObjectHeader.Entry entry : header.all(ObjectHeader.LINK)) {
      add(entry.bytes(), storage, links);
    }
    for (ObjectHeader.Entry entry : header.all(ObjectHeader.LINK_INFO)) {
      LinkInfoMessage info = entry.parse(LinkInfoMessage.class, storage);
      if (info.getBTreeNameIndexAddress() != FieldReader.UNDEFINED) {
        FractalHeap heap = new FractalHeap(storage, info.getFractalHeapAddress());
        // A record is the hash of a name, and then the link's id in the heap.
        BTreeV2Header.forEachRecord(
            storage,
            info.getBTreeNameIndexAddress(),
            record -> {
              ByteBuffer link = heap.get(record.skip(4).take(record.remaining()));
              add(link, storage, links);
            });
      }
    }
    return links;
  }

  /** jHDF's name would lose what is not ASCII, so it is taken from after the optional fields. */
  private static void add(ByteBuffer message, BoundedStorage storage, Map<String, Link> links) {
    FieldReader in = storage.fields(message);
    int flags = in.skip(1).nextByte();
    in.skip((flags >> 3 & 1) + (flags >> 2 & 1) * 8L + (flags >> 4 & 1));
    String name = UTF_8.decode(in.take(in.number(1 << (flags & 3)))).toString();
    LinkMessage link =
        LinkMessage.fromBuffer(
            message.slice().order(ByteOrder.LITTLE_ENDIAN), storage.getSuperblock());
    links.put(
        name,
        switch (link.getLinkType()) {
          case HARD -> new Hard(link.getHardLinkAddress());
          case SOFT -> new Named("", link.getSoftLink());
          case EXTERNAL -> new Named(link.getExternalFile(), link.getExternalPath());
        });
  }

  private static void addSymbols(
      SymbolTableMessage table, BoundedStorage storage, Map<String, Link> links) {
    ByteBuffer names = new LocalHeap(storage, table.getLocalHeapAddress()).getDataBuffer();
    for (long node :
        BTreeV1.createGroupBTree(storage, table.getBTreeAddress()).getChildAddresses()) {
      for (SymbolTableEntry entry :
          new GroupSymbolTableNode(storage, node).getSymbolTableEntries()) {
        Link link =
            entry.getCacheType() == SOFT_ENTRY
                ? new Named("", textAt(names, entry.getLinkValueOffset()))
                : new Hard(entry.getObjectHeaderAddress());
        FieldReader.require(
            links.put(textAt(names, entry.getLinkNameOffset()), link) == null, "A name repeats");
      }
    }
  }

  private static String textAt(ByteBuffer heap, int start) {
    int end = start;
    while (heap.get(end) != 0) {
      end++;
    }
    return UTF_8.decode(heap.slice(start, end - start)).toString();
  }
}
