package org.pithmirror.build;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.pithmirror.config.ConfigReader;
import org.pithmirror.holdings.InputFiles;
import org.pithmirror.run.Progress;
import org.pithmirror.testkit.Workspace;

/** Runs a build in this process, for a test that needs its result or a file system of its own. */
final class Builds {
  static final Progress NO_PROGRESS =
      (label, total) ->
          new Progress.Task() {
            @Override
            public void step() {}

            @Override
            public void close() {}
          };

  private Builds() {}

  static Build.Result run(Workspace site, Path output) {
    return run(site, output, NO_PROGRESS);
  }

  /** Builds, and returns how many parts were rendered after the scan. */
  static int partsRendered(Workspace site) {
    return steps(site).getOrDefault("Writing", 0);
  }

  /** Builds, and returns how many steps of progress each stretch of work reported. */
  static Map<String, Integer> steps(Workspace site) {
    Map<String, Integer> steps = new ConcurrentHashMap<>();
    run(
        site,
        site.out,
        (label, total) ->
            new Progress.Task() {
              @Override
              public void step() {
                steps.merge(label, 1, Integer::sum);
              }

              @Override
              public void close() {}
            });
    return steps;
  }

  private static Build.Result run(Workspace site, Path output, Progress progress) {
    Build.Listener quiet =
        new Build.Listener() {
          @Override
          public void checked(InputFiles input) {}

          @Override
          public void warn(String message) {}
        };

    return new Build(
            ConfigReader.read(site.config()).withFlags(null, output, null),
            new Build.Options(false, true, false, null),
            quiet,
            progress)
        .run();
  }
}
