package org.pithmirror.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.pithmirror.format.Layout;

/**
 * Serves a folder under a sub-path as GitHub Pages would: its redirects, 404 page, content types
 * and CORS header.
 */
public final class PreviewServer implements AutoCloseable {
  private static final String HTML = "text/html; charset=utf-8";

  private final Path root;
  private final String rawBasePath;
  private final String basePath;
  private final HttpServer server;
  private final ExecutorService workers = Executors.newFixedThreadPool(8);

  /** Port 0 takes any free port. The base path is empty or like {@code /mirror}. */
  public PreviewServer(Path root, String rawBasePath, int port) throws IOException {
    // Without this, each small answer waits some 40 ms for a delayed acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    this.root = root.toRealPath();
    this.rawBasePath = rawBasePath;
    this.basePath = URI.create(rawBasePath).getPath();
    this.server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            answer(exchange);
          }
        });
    server.setExecutor(workers);
    server.start();
  }

  /** The home page's address, with a trailing slash. */
  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + rawBasePath + "/";
  }

  private void answer(HttpExchange exchange) throws IOException {
    URI uri = exchange.getRequestURI();
    String path = Objects.requireNonNullElse(uri.getPath(), "");
    exchange.getResponseHeaders().set("Access-Control-Allow-Origin", "*");
    exchange.getResponseHeaders().set("Cache-Control", "no-cache");
    if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
      exchange.getResponseHeaders().set("Allow", "GET, HEAD");
      exchange.sendResponseHeaders(405, -1);
      return;
    }
    String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
    if (!basePath.isEmpty() && (path.equals("/") || path.equals(basePath))) {
      redirect(exchange, path.equals("/") ? 302 : 301, rawBasePath + "/" + query);
      return;
    }
    if (path.startsWith(basePath + "/")) {
      String name = path.substring(basePath.length() + 1);
      boolean isFolder = name.isEmpty() || name.endsWith("/");
      Optional<Path> file =
          isFolder ? find(name + Layout.INDEX) : find(name).or(() -> find(name + ".html"));
      if (file.isPresent()) {
        send(exchange, 200, contentType(file.get().toString()), Files.readAllBytes(file.get()));
        return;
      }
      if (!isFolder && find(name + "/" + Layout.INDEX).isPresent()) {
        redirect(exchange, 301, uri.getRawPath() + "/" + query);
        return;
      }
    }
    Optional<Path> notFound = find(Layout.NOT_FOUND);
    send(
        exchange,
        404,
        HTML,
        notFound.isPresent() ? Files.readAllBytes(notFound.get()) : "Not found\n".getBytes(UTF_8));
  }

  /**
   * The real path must be the one asked for. That keeps out links, and other spellings on a file
   * system that ignores case.
   */
  private Optional<Path> find(String name) {
    try {
      Path file = root.resolve(name);
      return Layout.isSafe(name)
              && Files.isRegularFile(file)
              && file.toRealPath().toString().equals(file.toString())
          ? Optional.of(file)
          : Optional.empty();
    } catch (IOException | InvalidPathException unusable) {
      return Optional.empty();
    }
  }

  private static void redirect(HttpExchange exchange, int status, String location)
      throws IOException {
    exchange.getResponseHeaders().set("Location", location);
    exchange.sendResponseHeaders(status, -1);
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    boolean withBody = body.length > 0 && !exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, withBody ? body.length : -1);
    if (withBody) {
      exchange.getResponseBody().write(body);
    }
  }

  private static String contentType(String name) {
    return switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "html" -> HTML;
      case "json" -> "application/json; charset=utf-8";
      case "js", "mjs" -> "application/javascript; charset=utf-8";
      case "css" -> "text/css; charset=utf-8";
      case "csv" -> "text/csv; charset=utf-8";
      case "txt" -> "text/plain; charset=utf-8";
      case "xml" -> "application/xml";
      case "svg" -> "image/svg+xml";
      case "woff2" -> "font/woff2";
      default ->
          Objects.requireNonNullElse(
              java.net.URLConnection.guessContentTypeFromName(name), "application/octet-stream");
    };
  }

  @Override
  public void close() {
    server.stop(0);
    workers.shutdownNow();
  }
}
