package org.pithmirror.site;

import java.util.List;

/**
 * A whole site, not yet rendered.
 *
 * @param fingerprint of what every part depends on: the settings, keys and templates
 */
public record Site(List<Part> parts, long fingerprint) {}
