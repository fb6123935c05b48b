package org.pithmirror.json;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

public record JsonArray(List<Json> items) implements Json {
  public static final JsonArray EMPTY = new JsonArray(List.of());

  public JsonArray {
    items = List.copyOf(items);
  }

  public static JsonArray of(Collection<? extends Json> items) {
    return new JsonArray(List.copyOf(items));
  }

  public static JsonArray ofStrings(Collection<String> items) {
    List<Json> values = new ArrayList<>(items.size());
    for (String item : items) {
      values.add(new JsonString(item));
    }
    return new JsonArray(values);
  }
}
