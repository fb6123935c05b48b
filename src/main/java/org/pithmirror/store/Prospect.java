package org.pithmirror.store;

/** What an inventory's word suggests about one of its files. */
public enum Prospect {
  NEW,
  NEWER,
  /** Older or the same, but it may hold an event, be a cleaner copy, or repair a file. */
  WORTH_A_LOOK,
  HELD
}
