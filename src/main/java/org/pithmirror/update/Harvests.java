package org.pithmirror.update;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The lists of arXiv's that this mirror needs: each followed set, and the daily changes of all of
 * arXiv if papers lie outside those.
 */
final class Harvests {
  private final Agenda agenda;
  private final Discovery discovery;
  private final RequestList list;
  private final List<Harvest> sets = new ArrayList<>();
  private final boolean hadBacklog;
  private @Nullable Harvest changes;

  Harvests(Agenda agenda, Discovery discovery, RequestList list) {
    this.agenda = agenda;
    this.discovery = discovery;
    this.list = list;
    List<String> followed = agenda.store().scope().follow().sets();
    agenda
        .schedule()
        .retain(
            Schedule.Kind.HARVEST,
            line -> line.key().equals(Harvest.EVERYTHING) || followed.contains(line.key()));
    boolean hasBegun =
        followed.stream()
            .anyMatch(set -> agenda.schedule().find(Schedule.Kind.HARVEST, set).isPresent());
    followed.forEach(set -> sets.add(new Harvest(agenda, discovery, set)));
    sets.sort(Comparator.comparing(Harvest::hasBacklog));
    this.hadBacklog = hasBegun && hasBacklog();
  }

  boolean hasBacklog() {
    return sets.stream().anyMatch(Harvest::hasBacklog);
  }

  /** Tonight's papers go before any backlog. */
  Left run() {
    if (changes == null && needsChanges()) {
      changes = new Harvest(agenda, discovery, Harvest.EVERYTHING);
    } else if (changes == null) {
      agenda.schedule().remove(Schedule.Kind.HARVEST, Harvest.EVERYTHING);
      agenda.schedule().clear(Schedule.Kind.DESCRIBED);
    }
    Left left = changes == null ? Left.NOTHING : changes.run();
    for (Harvest set : sets) {
      left = left.and(set.run());
    }
    return left;
  }

  private boolean needsChanges() {
    return hadBacklog
        || list.hasIdsWithoutVersion()
        || StreamSupport.stream(agenda.store().holdings().unordered().spliterator(), false)
            .anyMatch(paper -> discovery.caresAbout(paper) && !discovery.isFollowed(paper));
  }
}
