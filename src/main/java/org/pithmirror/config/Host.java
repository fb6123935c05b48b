package org.pithmirror.config;

/** The static host that the site is built for. */
public enum Host {
  GITHUB_PAGES,
  CLOUDFLARE,
  GENERIC
}
