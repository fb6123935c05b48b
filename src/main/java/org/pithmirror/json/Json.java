package org.pithmirror.json;

/** An immutable JSON value. Two values are equal exactly when their canonical bytes are. */
public sealed interface Json permits JsonObject, JsonArray, JsonString, JsonNumber, JsonLiteral {}
