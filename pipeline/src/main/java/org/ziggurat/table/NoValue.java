package org.ziggurat.table;

/** Python's {@code None}. */
public enum NoValue implements Element {
  NONE
}
