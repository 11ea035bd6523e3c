package org.ziggurat.error;

/** A file is part of a set, and another file of that set is not there. */
public final class MissingMemberException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  private final String member;

  public MissingMemberException(Object file, String member) {
    super(file + " is part of a set that lacks " + member + "; put that file in the same folder.");
    this.member = member;
  }

  /** The missing file's name, as the set gives it. */
  public String member() {
    return member;
  }
}
