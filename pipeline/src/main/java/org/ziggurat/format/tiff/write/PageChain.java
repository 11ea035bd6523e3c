package org.ziggurat.format.tiff.write;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.TileCopy;

/**
 * Writes an OME-TIFF's directories. Each plane gets its levels' tables of tiles, then a SubIFD for
 * each reduced level, and then its directory in the main chain. The first plane's goes in the head
 * of the file instead.
 */
record PageChain(ChunkFile file, Tail tail, Plan plan, SharedTables tables) {
  /** The header, and the first directory with as many SubIFDs as there can be levels. */
  static final int HEAD_BYTES = 2048;

  static final int FIRST_OFFSET = 16;

  /** The first plane's directory, which still lacks its description, and the second's offset. */
  record First(Directory directory, long next) {
    byte[] head(long descriptionOffset, long descriptionBytes) {
      directory.refer(
          Directory.DESCRIPTION, Directory.Type.ASCII, descriptionBytes, descriptionOffset);
      return new Bytes()
          .put(Directory.header(true, FIRST_OFFSET))
          .put(directory.at(FIRST_OFFSET, next))
          .padTo(HEAD_BYTES)
          .toArray();
    }
  }

  /** How many pages a pyramid has in the main chain. */
  static long pages(Pyramid pyramid) {
    Level level = pyramid.levels().getFirst();
    return level.shape().t() * level.shape().c() / level.chunk().c() * level.shape().z();
  }

  First write() {
    tail.align();
    Pyramid opener = plan.pyramids().getFirst();
    Map<ColourProfile, Profile> profiles = writeProfiles();
    Directory first = writeLevels(opener, 0, profiles);
    long second = 0;
    Directory waiting = null;
    for (int index = 0; index < plan.pyramids().size(); index++) {
      Pyramid pyramid = plan.pyramids().get(index);
      long levelsBytes = levelsBytes(pyramid);
      for (long page = index == 0 ? 1 : 0; page < pages(pyramid); page++) {
        if (waiting == null) {
          second = tail.position() + levelsBytes;
        } else {
          long next = tail.position() + waiting.at(0, 0).length + levelsBytes;
          tail.put(waiting.at(tail.position(), next));
        }
        waiting = writeLevels(pyramid, page, profiles);
      }
    }
    if (waiting != null) {
      tail.put(waiting.at(tail.position(), 0));
    }
    return new First(first, second);
  }

  /** Where an ICC profile is in the file. */
  private record Profile(long offset, int bytes) {}

  /** Writes each distinct profile once, for all the pages that have it. */
  private Map<ColourProfile, Profile> writeProfiles() {
    Map<ColourProfile, Profile> written = new HashMap<>();
    for (Pyramid pyramid : plan.pyramids()) {
      ColourProfile profile = pyramid.info().metadata().colourProfile().orElse(null);
      if (profile != null && !written.containsKey(profile)) {
        byte[] bytes = profile.bytes();
        written.put(profile, new Profile(tail.put(bytes), bytes.length));
        tail.align();
      }
    }
    return written;
  }

  /** What {@link #writeLevels} adds to the file. */
  private long levelsBytes(Pyramid pyramid) {
    long bytes = 0;
    for (int level = 0; level < pyramid.levels().size(); level++) {
      long tiles = tiles(pyramid.levels().get(level));
      bytes += tiles == 1 ? 0 : 2 * Long.BYTES * tiles;
      bytes += level == 0 ? 0 : directory(pyramid, level, 0, 0).at(0, 0).length;
    }
    return bytes;
  }

  /** Writes all of a page but its main directory, which it returns. */
  private Directory writeLevels(Pyramid pyramid, long page, Map<ColourProfile, Profile> profiles) {
    Directory main = writeTables(pyramid, 0, page);
    tables.addTo(main, pyramid, page);
    // An entry holds 8 bytes itself, but so few are no profile.
    pyramid
        .info()
        .metadata()
        .colourProfile()
        .map(profiles::get)
        .filter(profile -> profile.bytes > 8)
        .ifPresent(
            profile ->
                main.refer(
                    Directory.ICC_PROFILE,
                    Directory.Type.UNDEFINED,
                    profile.bytes,
                    profile.offset));
    long[] reduced = new long[pyramid.levels().size() - 1];
    for (int i = 0; i < reduced.length; i++) {
      Directory directory = writeTables(pyramid, i + 1, page);
      reduced[i] = tail.put(directory.at(tail.position(), 0));
    }
    if (reduced.length > 0) {
      main.put(Directory.SUB_IFDS, Directory.Type.IFD8, reduced);
    }
    return main;
  }

  private Directory writeTables(Pyramid pyramid, int number, long page) {
    Level level = pyramid.levels().get(number);
    long offsets = writeTable(level, page, ChunkFile.Entry::offset);
    return directory(pyramid, number, offsets, writeTable(level, page, ChunkFile.Entry::length));
  }

  /** Returns the table's offset, or its value if it has only one. */
  private long writeTable(Level level, long page, ToLongFunction<ChunkFile.Entry> column) {
    long tiles = tiles(level);
    AtomicLong result = new AtomicLong(tail.position());
    LongConsumer put = tiles == 1 ? result::set : tail::putLong;
    file.forEach(level, page * tiles, tiles, entry -> put.accept(column.applyAsLong(entry)));
    return result.get();
  }

  private Directory directory(Pyramid pyramid, int number, long offsets, long lengths) {
    Level level = pyramid.levels().get(number);
    VoxelType type = pyramid.info().type();
    Optional<TileCopy> copy = pyramid.copy().filter(_ -> number == 0);
    Directory directory =
        copy.isPresent()
            ? Directory.ofCopy(level, type, copy.get())
            : Directory.of(true, level, type, pyramid.compression(plan.compression()));
    Coords tile = copy.isPresent() ? copy.get().tile() : PlaneEncoder.tile(level);
    directory.put(Directory.SUBFILE_TYPE, Directory.Type.LONG, number == 0 ? 0 : 1);
    directory.calibrate(level.calibration());
    directory.put(Directory.TILE_WIDTH, Directory.Type.LONG, tile.x());
    directory.put(Directory.TILE_HEIGHT, Directory.Type.LONG, tile.y());
    directory.refer(Directory.TILE_OFFSETS, Directory.Type.LONG8, tiles(level), offsets);
    directory.refer(Directory.TILE_BYTE_COUNTS, Directory.Type.LONG8, tiles(level), lengths);
    return directory;
  }

  private static long tiles(Level level) {
    Coords grid = level.shape().ceilDiv(level.chunk());
    return grid.y() * grid.x();
  }
}
