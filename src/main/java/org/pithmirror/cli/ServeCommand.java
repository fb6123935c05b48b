package org.pithmirror.cli;

import java.io.IOException;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import org.pithmirror.format.Layout;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.publish.PreviewServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Preview the site on loopback, as GitHub Pages would serve it.",
    sortOptions = false)
final class ServeCommand extends Subcommand {
  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port (default: 8080; 0 takes a free one).")
  int port = 8080;

  @Option(names = "--output", paramLabel = "DIR", description = "The folder of the site.")
  @Nullable Path output;

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "The URL that the site was built for.")
  @Nullable BaseUrl baseUrl;

  ServeCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Config config = config().withFlags(null, output, baseUrl);
    Path site = config.folders().output();
    require(port >= 0 && port <= 65_535, "--port must be from 0 to 65535.");
    require(
        Files.isRegularFile(site.resolve(Layout.INDEX)),
        Paths.shown(site) + ": there is no site here yet. Run `build` first.");
    try (PreviewServer server = new PreviewServer(site, config.site().basePath(), port)) {
      terminal.result("Serving " + Paths.shown(site) + " at " + server.url());
      terminal.message("Press Ctrl+C to stop.");
      new CountDownLatch(1).await();
    } catch (BindException e) {
      throw new CannotRunException(
          "Cannot listen on port "
              + port
              + ": "
              + CannotRunException.causeOf(e)
              + ". Choose another with --port.",
          e);
    } catch (IOException e) {
      throw CannotRunException.io("serve", site, e);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return Cli.FINE;
  }
}
