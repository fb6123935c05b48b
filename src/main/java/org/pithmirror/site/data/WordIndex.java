package org.pithmirror.site.data;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.pithmirror.input.Holding;
import org.pithmirror.layout.SearchShape;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;
import org.pithmirror.site.search.SearchFiles;
import org.pithmirror.site.search.SearchTerms;

/** For each term, the papers that have it. */
record WordIndex(List<Holding> byId, SearchShape shape) {
  List<Part> parts() {
    List<SortedMap<String, List<Long>>> files = new ArrayList<>();
    for (int file = 0; file < shape.wordFiles(); file++) {
      files.add(new TreeMap<>());
    }
    for (Holding holding : byId) {
      SearchTerms.of(holding.summary())
          .forEach(
              (term, weight) ->
                  files
                      .get(shape.wordFile(term))
                      .computeIfAbsent(term, absent -> new ArrayList<>())
                      .add(4 * shape.key(holding.id()) + weight));
    }
    List<Part> parts = new ArrayList<>();
    for (int file = 0; file < shape.wordFiles(); file++) {
      SortedMap<String, long[]> postings = new TreeMap<>();
      files
          .get(file)
          .forEach(
              (term, list) ->
                  postings.put(term, list.stream().mapToLong(Long::longValue).sorted().toArray()));
      parts.add(
          Part.file(
              Part.Stage.LISTINGS,
              SearchShape.path("words", file),
              Holdings.fingerprint(byId),
              () -> SearchFiles.words(postings)));
    }
    return parts;
  }
}
