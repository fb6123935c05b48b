package org.pithmirror.update;

/**
 * The work that a step did not get to.
 *
 * @param mayBeMore whether a list of arXiv's is unfinished, as that gives no total
 */
public record Left(long papers, boolean mayBeMore) {
  static final Left NOTHING = new Left(0, false);

  static Left of(long papers) {
    return new Left(papers, false);
  }

  public boolean isAnything() {
    return papers > 0 || mayBeMore;
  }

  Left and(Left other) {
    return new Left(papers + other.papers, mayBeMore || other.mayBeMore);
  }
}
