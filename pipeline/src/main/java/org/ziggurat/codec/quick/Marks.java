package org.ziggurat.codec.quick;

/** One bit for each byte of a plane, among which the next set bit is found without a branch. */
final class Marks {
  /** With a word past the plane's end, and another for what follows that. */
  private static final int WORDS = QuickCoder.LARGEST_PLANE / Long.SIZE + 2;

  private static final int NONE = 1 << 20;

  final long[] words = new long[WORDS];

  /** For each word, the first mark in a later one. */
  private final int[] later = new int[WORDS];

  /** Prepares {@link #next}, once this many words are final. */
  void indexLoop(int count) {
    int first = NONE;
    for (int word = count - 1; word >= 0; word--) {
      later[word] = first;
      int zeros = Long.numberOfTrailingZeros(words[word]);
      first = Math.min(first, word * Long.SIZE + zeros + (zeros >>> 6) * NONE);
    }
  }

  /** The first mark from a position on; if there is none, a position past any plane. */
  int next(int position) {
    int word = position >>> 6;
    int zeros = Long.numberOfTrailingZeros(words[word] >>> position);
    return Math.min(later[word], position + zeros + (zeros >>> 6) * NONE);
  }
}
