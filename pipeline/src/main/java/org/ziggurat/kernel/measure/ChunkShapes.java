package org.ziggurat.kernel.measure;

/**
 * The objects in one chunk of a mask, with their extents and their contacts inside it.
 *
 * @param words the number of objects; their labels; an {@link ObjectExtent} for each; then, for
 *     each pair that touches, both objects' numbers in one word and the faces that they share in
 *     the next
 */
@SuppressWarnings("ArrayRecordComponent") // A view of the array, which is never compared.
public record ChunkShapes(long[] words) {
  public int count() {
    return words.length == 0 ? 0 : (int) words[0];
  }

  public long label(int object) {
    return words[1 + object];
  }

  /** Where an object's extent starts in the words. */
  public int extentAt(int object) {
    return 1 + count() + object * ObjectExtent.WORDS;
  }

  public void forEachContact(RunList.Contacts contacts) {
    for (int at = extentAt(count()); at < words.length; at += 2) {
      contacts.add((int) (words[at] >>> 32), (int) words[at], words[at + 1]);
    }
  }
}
