package org.pithmirror.config;

/** Another mirror, to list and to fall back on. */
public record Peer(String name, BaseUrl baseUrl) {}
