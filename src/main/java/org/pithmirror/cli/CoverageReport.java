package org.pithmirror.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.pithmirror.config.Share;
import org.pithmirror.format.CopyCounts;
import org.pithmirror.io.Amounts;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonObject;
import org.pithmirror.source.Coverage;

/** What {@code compare} says of the mirrors taken together. */
record CoverageReport(
    CopyCounts copies, List<Coverage.Gap> uncovered, SortedMap<String, List<String>> unlisted) {
  private static final int SHOWN = 20;

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Of "
            + Amounts.count(copies.one() + copies.two() + copies.more(), "record")
            + " held here: "
            + Amounts.number(copies.one())
            + " only here, "
            + Amounts.number(copies.two())
            + " with two copies, "
            + Amounts.number(copies.more())
            + " with three or more.");
    if (!uncovered.isEmpty()) {
      lines.add(
          "None of these mirrors covers share "
              + uncovered.stream().map(CoverageReport::words).collect(Collectors.joining(", "))
              + ".");
    }
    unlisted.entrySet().stream()
        .limit(SHOWN)
        .forEach(
            mirror ->
                lines.add(
                    "not among your peers: "
                        + mirror.getKey()
                        + ", which "
                        + mirror.getValue().get(0)
                        + " lists"));
    if (unlisted.size() > SHOWN) {
      lines.add(
          "... and "
              + Amounts.count(unlisted.size() - SHOWN, "more mirror")
              + ". --json lists them all.");
    }
    return lines;
  }

  JsonObject.Builder toJson() {
    return JsonObject.builder()
        .put("copies", copies.toJson())
        .put(
            "uncovered_shares",
            uncovered.stream()
                .map(
                    gap ->
                        JsonObject.builder()
                            .put("first", gap.first().toString())
                            .put("last", gap.last().toString())
                            .build())
                .toList())
        .put(
            "unlisted_mirrors",
            unlisted.entrySet().stream()
                .map(
                    mirror ->
                        JsonObject.builder()
                            .put("url", mirror.getKey())
                            .put("listed_by", JsonArray.ofStrings(mirror.getValue()))
                            .build())
                .toList());
  }

  private static String words(Coverage.Gap gap) {
    return gap.last().k() - gap.first().k() >= 5
        ? gap.first() + " to " + gap.last()
        : IntStream.rangeClosed(gap.first().k(), gap.last().k())
            .mapToObj(k -> new Share(k, gap.first().n()).toString())
            .collect(Collectors.joining(", "));
  }
}
