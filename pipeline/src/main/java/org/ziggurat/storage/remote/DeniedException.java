package org.ziggurat.storage.remote;

import org.ziggurat.error.ZigguratException;

/** A server's refusal to say or to give. */
final class DeniedException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  DeniedException(String sentence) {
    super(sentence);
  }
}
