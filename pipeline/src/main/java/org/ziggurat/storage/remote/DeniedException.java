package org.ziggurat.storage.remote;

import org.ziggurat.error.ZigguratException;

/** A server's refusal of a request. Many servers also answer so for a missing file. */
final class DeniedException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  DeniedException(String sentence) {
    super(sentence);
  }
}
