package org.ziggurat.format.tiff;

/** Reads the tags of an image's pages, which may lie in several files, with one open at a time. */
final class OpenFiles implements AutoCloseable {
  private final TiffFile host;
  private TiffFile current;

  /** The host is open already, and stays so. */
  OpenFiles(TiffFile host) {
    this.host = host;
    current = host;
  }

  /** The text in one of a page's tags; empty if it is absent or damaged. */
  String text(Page page, int tag) {
    if (!page.file().equals(current.path())) {
      close();
      current = page.file().equals(host.path()) ? host : TiffFile.open(page.file());
    }
    return current.optionalText(current.ifd(page.ifd()), tag);
  }

  @Override
  public void close() {
    if (current != host) {
      current.notes().forEach(host::note);
      current.close();
      current = host;
    }
  }
}
