package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.format.Layout;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.site.data.MirrorHints;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Copies;
import org.pithmirror.store.Holding;
import org.pithmirror.store.Store;

/** For each ID: its documents, its page, and its hints. */
public final class RecordPages implements Section.OfPapers {

  private final Pages pages;
  private final Store store;
  private final MirrorHints hints;
  private final Copies copies;
  private final boolean full;

  public RecordPages(Pages pages, Store store) {
    this.pages = pages;
    this.store = store;
    this.copies = new Copies(store);
    this.hints = new MirrorHints(pages.settings());
    this.full = pages.settings().files() == SiteSettings.FileSet.FULL;
  }

  public Copies copies() {
    return copies;
  }

  @Override
  public String name() {
    return "pith/";
  }

  @Override
  public Stage stage() {
    return Stage.RECORDS;
  }

  @Override
  public long shape() {
    return 0;
  }

  @Override
  public void startOver(Consumer<String> due) {}

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    // The others were rendered as they were verified.
    if (change.after() == null) {
      due.accept(change.paper().id().text());
    }
  }

  @Override
  public void finish(Consumer<String> due) {
    copies.takeChanged(due);
  }

  @Override
  public List<SiteFile> render(String key) {
    PithId id = new PithId(key);
    return store.holdings().find(id).isEmpty() ? List.of() : render(store.holding(id));
  }

  /** Every document that is written has just been verified. */
  public List<SiteFile> render(Holding holding) {
    Verified main = holding.main();
    PithId id = main.summary().id();
    List<SiteFile> files = new ArrayList<>(8);
    holding.items().forEach(item -> files.add(new SiteFile(item.path(), holding.bytes(item))));
    List<Copies.Copy> elsewhere = copies.of(id, main instanceof VerifiedBundle);
    RecordView view = RecordView.of(main, RecordContext.of(holding, elsewhere, store), pages);
    files.add(new SiteFile(Layout.page(id), pages.render(Layout.page(id), "record.ftlh", view)));
    if (main instanceof VerifiedBundle bundle) {
      files.add(new SiteFile(Layout.state(id), bundle.stateBytes()));
      if (full) {
        files.add(new SiteFile(Layout.hints(id), hints.file(bundle, elsewhere)));
      }
      files.add(files.get(0).copyAt(Layout.wellKnownBundle(id)));
    }
    return files;
  }
}
