package org.pithmirror.site.page;

import java.util.List;
import org.pithmirror.format.Layout;
import org.pithmirror.protocol.PithId;
import org.pithmirror.store.Copies;
import org.pithmirror.text.Text;

/**
 * A peer that was seen to hold a record. The date of the last visit is left to {@code copies.js},
 * so that a night rewrites no page for it.
 *
 * @param url of the record there
 */
record CopyView(String name, String url, Day since) {
  static List<CopyView> allOf(PithId id, List<Copies.Copy> copies) {
    return copies.stream()
        .map(
            copy ->
                new CopyView(
                    Text.clean(copy.peer().name()),
                    copy.peer().baseUrl().resolve(Layout.folder(id)),
                    NetworkPage.dayOf(copy.since())))
        .toList();
  }
}
