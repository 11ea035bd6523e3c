package org.ziggurat.receipt;

/** Tells Ziggurat's files in a folder from anyone else's. A key is a path with forward slashes. */
public interface OwnedKeys {
  /** Whether a file with this key is Ziggurat's. */
  boolean hasFile(String key);

  /** Whether a file of Ziggurat's may lie below the folder with this key. */
  boolean hasFolder(String key);
}
