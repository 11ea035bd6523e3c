package org.ziggurat.format.hdf5.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.chunked.MetadataFolders;

/** A group, a dataset or a named type. */
public final class Hdf5Node {
  private static final int MOST_LINKS = 16;

  private final Hdf5File file;
  private final long address;
  private final String path;
  private final ObjectHeader header;
  private final Supplier<Map<String, Link>> links;

  private Hdf5Node(Hdf5File file, long address, String path, ObjectHeader header) {
    this.file = file;
    this.address = address;
    this.path = path;
    this.header = header;
    links = new Lazy<>(() -> file.with(describe(path), storage -> Link.readAll(header, storage)));
  }

  /**
   * The root group of a file.
   *
   * @throws ZigguratException if the file is not HDF5, or is cut short
   */
  public static Hdf5Node root(Path file) {
    return Hdf5File.open(file).root();
  }

  static Hdf5Node read(Hdf5File file, long address, String path) {
    return new Hdf5Node(
        file,
        address,
        path,
        file.with(describe(path), storage -> ObjectHeader.read(storage, address)));
  }

  /** The names in a group, with numbers in their order. */
  public List<String> names() {
    return links.get().keySet().stream().sorted(MetadataFolders.NUMBERS_AS_NUMBERS).toList();
  }

  /** The node at a path below this one, following links. */
  public Optional<Hdf5Node> child(String relative) {
    return child(relative, new AtomicInteger(MOST_LINKS));
  }

  /** A node that must be there. */
  public Hdf5Node require(String relative) {
    return child(relative)
        .orElseThrow(
            () -> ZigguratException.damaged(file.path(), path + "/" + relative + " is missing"));
  }

  public boolean isDataset() {
    return header.has(ObjectHeader.LAYOUT);
  }

  public Attributes attributes() {
    return Attributes.read(file, header, "the attributes of " + describe(path));
  }

  /**
   * This dataset's values.
   *
   * @throws ZigguratException if it is no dataset of numbers
   */
  public Hdf5Array array() {
    if (!isDataset()) {
      throw ZigguratException.damaged(file.path(), path + " should be a dataset");
    }
    return file.with(path, storage -> Hdf5Array.read(file, path, header, storage));
  }

  /** The files that have been opened for this input so far. */
  public List<Path> files() {
    return file.paths();
  }

  Hdf5File file() {
    return file;
  }

  String path() {
    return path;
  }

  ObjectHeader header() {
    return header;
  }

  boolean hasLink(String name) {
    return links.get().containsKey(name);
  }

  /** Whether this is a non-empty numeric dataset of at least two dimensions. */
  boolean couldBeImage() {
    return file.with(path, storage -> Hdf5Array.couldBeImage(header, storage));
  }

  /** The same for every path that leads to one object. */
  Object identity() {
    return List.of(file, address);
  }

  private Optional<Hdf5Node> child(String relative, AtomicInteger linksLeft) {
    Optional<Hdf5Node> node = Optional.of(relative.startsWith("/") ? file.root() : this);
    for (String name : relative.split("/", -1)) {
      if (!name.isEmpty() && !name.equals(".")) {
        node = node.flatMap(group -> group.follow(name, linksLeft));
      }
    }
    return node;
  }

  private Optional<Hdf5Node> follow(String name, AtomicInteger linksLeft) {
    Link link = links.get().get(name);
    if (link instanceof Link.Hard hard) {
      return Optional.of(read(file, hard.address(), path + "/" + name));
    }
    if (!(link instanceof Link.Named named)) {
      return Optional.empty();
    }
    if (linksLeft.decrementAndGet() < 0) {
      throw ZigguratException.damaged(
          file.path(), "the link " + path + "/" + name + " leads in a loop");
    }
    return (named.file().isEmpty() ? this : file.linked(named.file()).root())
        .child(named.path(), linksLeft);
  }

  private static String describe(String path) {
    return path.isEmpty() ? "its root group" : path;
  }
}
