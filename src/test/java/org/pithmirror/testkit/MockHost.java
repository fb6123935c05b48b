package org.pithmirror.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import org.apache.commons.io.FilenameUtils;

/** A static host on loopback, which a test can make misbehave path by path. */
public final class MockHost implements AutoCloseable {
  public final List<String> requests = new CopyOnWriteArrayList<>();
  private final Map<String, HttpHandler> byPrefix = new ConcurrentHashMap<>();
  private final ExecutorService workers = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile HttpHandler missing = answer(404, "Not found");

  static {
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  public MockHost(Path root) throws IOException {
    this(root, HttpServer.create());
  }

  public static MockHost secure(Path root, SSLContext tls) throws IOException {
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return new MockHost(root, server);
  }

  private MockHost(Path root, HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(workers);
    server.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath().substring(1);
          requests.add(path);
          Path file =
              root.resolve(path.isEmpty() || path.endsWith("/") ? path + "index.html" : path);
          HttpHandler handler =
              byPrefix.entrySet().stream()
                  .filter(entry -> path.startsWith(entry.getKey()))
                  .map(Map.Entry::getValue)
                  .findFirst()
                  .orElse(Files.isRegularFile(file) ? file(file) : missing);
          try (exchange) {
            handler.handle(exchange);
          }
        });
    server.start();
  }

  public String url() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort();
  }

  public void on(String pathPrefix, HttpHandler handler) {
    byPrefix.put(pathPrefix, handler);
  }

  public void onMissing(HttpHandler handler) {
    missing = handler;
  }

  public void behave() {
    byPrefix.clear();
    requests.clear();
  }

  public List<String> documentRequests() {
    return requests.stream().filter(path -> path.startsWith("pith/")).toList();
  }

  public static HttpHandler file(Path file) {
    return exchange -> {
      exchange
          .getResponseHeaders()
          .set(
              "Content-Type",
              switch (FilenameUtils.getExtension(file.toString())) {
                case "json" -> "application/json";
                case "js" -> "text/javascript";
                case "css" -> "text/css";
                default -> "text/html";
              });
      exchange.getResponseHeaders().set("Access-Control-Allow-Origin", "*");
      answer(200, Files.readAllBytes(file)).handle(exchange);
    };
  }

  /** The headers are names and values in turn. */
  public static HttpHandler answer(int status, Object content, String... headers) {
    byte[] body = content instanceof byte[] bytes ? bytes : content.toString().getBytes(UTF_8);
    return exchange -> {
      for (int i = 0; i < headers.length; i += 2) {
        exchange.getResponseHeaders().set(headers[i], headers[i + 1]);
      }
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    };
  }

  public static HttpHandler redirect(String location) {
    return answer(302, "", "Location", location);
  }

  public static HttpHandler cutConnection() {
    return exchange -> {
      exchange.sendResponseHeaders(200, 10_000);
      exchange.getResponseBody().write("{\"bundle_type\":".getBytes(UTF_8));
      exchange.getResponseBody().flush();
      throw new IOException("cut on purpose");
    };
  }

  /** Sends a chunk after each pause, for longer than any client should listen. */
  public static HttpHandler stream(int chunkBytes, int pauseMillis) {
    return exchange -> {
      exchange.sendResponseHeaders(200, 0);
      try {
        for (int i = 0; i < 2000; i++) {
          exchange.getResponseBody().write(" ".repeat(chunkBytes).getBytes(UTF_8));
          exchange.getResponseBody().flush();
          Thread.sleep(pauseMillis);
        }
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
      }
    };
  }

  @Override
  public void close() {
    server.stop(0);
    workers.shutdownNow();
  }
}
