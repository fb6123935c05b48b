package org.pithmirror.testkit;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests that start from a mirror of four papers, whose first night went well. */
public abstract class AfterTheFirstNight {
  protected RunningMirror mirror;

  @BeforeEach
  protected void start(@TempDir Path folder) throws IOException {
    mirror = new RunningMirror(folder, 4);
    mirror.night().expect(0);
  }

  @AfterEach
  protected void stop() {
    mirror.close();
  }
}
