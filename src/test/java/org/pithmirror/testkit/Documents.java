package org.pithmirror.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.pithmirror.bench.Paper;
import org.pithmirror.bench.SyntheticRegistry;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonReader;
import org.pithmirror.json.JsonString;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;

/** Signed documents for tests, and ways to give one a single defect. */
public final class Documents {
  public static final SyntheticRegistry REGISTRY = new SyntheticRegistry("test-registry");
  public static final SyntheticRegistry STRANGER = new SyntheticRegistry("test-stranger");
  public static final Verifier VERIFIER = new Verifier(List.of(REGISTRY.key()));
  public static final Path SAMPLES = Path.of("src/test/resources/samples");
  public static final String EARLY = "2026-07-01T00:00:00Z";
  public static final String LATE = "2026-09-01T00:00:00Z";
  public static final String HOME = "https://registry.invalid";

  private Documents() {}

  public static Paper paper(int n) {
    return new Paper(
        String.format(Locale.ROOT, "2401.%05d", n),
        1,
        "Paper number " + n,
        "Author One, Author Two",
        "An abstract.",
        List.of(n % 2 == 0 ? "cs.DC" : "math.CO"),
        (2020 + n % 3) + "-01-15T10:00:00Z");
  }

  public static Paper paper(String arxivId, int version, String title, String authors) {
    return new Paper(
        arxivId, version, title, authors, "An abstract.", List.of("cs.DC"), "2024-01-15T10:00:00Z");
  }

  /** Two papers whose IDs share their first eight characters, found by search. */
  public static List<Paper> shortFormTwins() {
    return List.of(
        paper("2402.00001", 1, "Twin 1193801", "Author One"),
        paper("2402.00002", 1, "Twin 348483", "Author Two"));
  }

  public static JsonObject bundle(int n) {
    return bundle(paper(n));
  }

  public static JsonObject bundle(Paper paper) {
    return REGISTRY.bundle(paper, EARLY, HOME);
  }

  /** The bundle as the registry would give it later, with one more event. */
  public static JsonObject newer(JsonObject bundle) {
    return withEvent(
        bundle.with("built_at", LATE),
        REGISTRY.event("timestamp_anchor", number(bundle), object("{'at':'later'}")));
  }

  public static JsonObject withEvent(JsonObject bundle, JsonObject event) {
    return REGISTRY.merge(append(bundle, "events", event));
  }

  public static JsonObject withStrangersKey(JsonObject bundle) {
    return append(bundle, "public_keys", STRANGER.key().toJson());
  }

  /** Changes an event, and signs it and the bundle again. */
  public static JsonObject editEvent(JsonObject bundle, int index, String path, Object value) {
    return REGISTRY.merge(
        set(
            bundle,
            "events/" + index,
            REGISTRY.signEvent(set(bundle.objects("events").get(index), path, value))));
  }

  public static Verified verified(JsonObject document) {
    return (Verified) VERIFIER.verify(JsonWriter.compact(document));
  }

  public static JsonObject tampered(JsonObject bundle) {
    return set(bundle, "events/1/payload/graph_snapshot/paper/title", "Forged");
  }

  public static JsonObject append(JsonObject owner, String key, Json item) {
    return owner.with(
        key, JsonArray.of(Stream.concat(owner.array(key).stream(), Stream.of(item)).toList()));
  }

  /** Replaces the value at a path like {@code events/0/payload} with a Json value or a string. */
  public static JsonObject set(JsonObject root, String path, Object value) {
    return (JsonObject)
        replace(
            root,
            List.of(path.split("/", -1)),
            value instanceof Json json ? json : new JsonString((String) value));
  }

  private static Json replace(Json node, List<String> path, Json value) {
    if (path.isEmpty()) {
      return value;
    }
    List<String> rest = path.subList(1, path.size());
    if (node instanceof JsonArray array) {
      List<Json> items = new ArrayList<>(array.items());
      int index = Integer.parseInt(path.get(0));
      items.set(index, replace(items.get(index), rest, value));
      return new JsonArray(items);
    }
    JsonObject object = (JsonObject) node;
    return object.with(path.get(0), replace(object.getOrNull(path.get(0)), rest, value));
  }

  /** The path of every value, as {@link #set} takes it. */
  public static List<String> pathsIn(Json value) {
    List<String> paths = new ArrayList<>();
    BiConsumer<String, Json> descend =
        (name, child) -> {
          paths.add(name);
          pathsIn(child).forEach(path -> paths.add(name + "/" + path));
        };
    if (value instanceof JsonObject object) {
      object.keys().forEach(key -> descend.accept(key, object.get(key)));
    }
    if (value instanceof JsonArray array) {
      IntStream.range(0, array.items().size())
          .forEach(i -> descend.accept(Integer.toString(i), array.items().get(i)));
    }
    return paths;
  }

  /** Reads JSON written with single quotes. */
  public static JsonObject object(String json) {
    return parse(json.replace('\'', '"'));
  }

  public static JsonObject parse(String json) {
    try {
      return JsonReader.readObject(json.getBytes(UTF_8));
    } catch (JsonException e) {
      throw new AssertionError(json, e);
    }
  }

  public static String number(JsonObject document) {
    return document.text("pith_number");
  }

  public static String id(JsonObject document) {
    return number(document).substring("pith:2024:".length());
  }

  public static String bundlePath(JsonObject document) {
    return "pith/" + id(document) + "/bundle.json";
  }

  public static String pagePath(JsonObject document) {
    return "pith/" + id(document) + "/index.html";
  }
}
