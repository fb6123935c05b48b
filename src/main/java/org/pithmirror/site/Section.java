package org.pithmirror.site;

import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.protocol.PithId;
import org.pithmirror.store.Changes;

/**
 * A family of files. It is made of parts, each of which has a key and is rendered whole. A build
 * renders only the parts that are due, so a section must name every part that a change touches.
 */
public interface Section {
  /** The order of publishing: what is linked to comes before what links to it. */
  enum Stage {
    ASSETS,
    RECORDS,
    LISTINGS,
    ENTRANCES
  }

  /** Unique in the site, and the same from build to build. */
  String name();

  Stage stage();

  /**
   * Covers what all of its parts depend on, apart from the settings, keys and templates. When it
   * changes, the section starts over.
   */
  long shape();

  /** Forgets what it has noted, and names the parts that need no paper to exist. */
  void startOver(Consumer<String> due);

  /** No files if the part no longer exists. Any thread may call it, once planning is over. */
  List<SiteFile> render(String key);

  /**
   * A section that follows the holdings. After starting over, it is told of each as if it had just
   * come.
   */
  interface OfPapers extends Section {
    /** Any thread may call it. */
    void note(Changes.Change change, Consumer<String> due);

    /** After the last change. */
    default void finish(Consumer<String> due) {}
  }

  /** A listing that is cut into parts by the start of the ID, which is their key. */
  interface ByIdPrefix extends OfPapers {
    int prefixLength();

    default String prefixOf(PithId id) {
      return id.text().substring(0, prefixLength());
    }

    @Override
    default Stage stage() {
      return Stage.LISTINGS;
    }

    @Override
    default long shape() {
      return prefixLength();
    }

    @Override
    default void startOver(Consumer<String> due) {}

    @Override
    default void note(Changes.Change change, Consumer<String> due) {
      due.accept(prefixOf(change.paper().id()));
    }
  }
}
