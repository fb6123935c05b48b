package org.pithmirror.bench;

import java.util.List;

/** What a synthetic record is about. The primary category comes first. */
public record Paper(
    String arxivId,
    int version,
    String title,
    String authors,
    String excerpt,
    List<String> categories,
    String submittedAt) {}
