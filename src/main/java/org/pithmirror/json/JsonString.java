package org.pithmirror.json;

public record JsonString(String value) implements Json {}
