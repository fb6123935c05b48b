package org.pithmirror.io;

/** Where long work reports how far it is. */
public interface Progress {
  Progress NONE =
      (label, total) ->
          new Task() {
            @Override
            public void step() {}

            @Override
            public void close() {}
          };

  Task start(String label, int total);

  /** One stretch of work, which any thread may step. */
  interface Task extends AutoCloseable {
    void step();

    @Override
    void close();
  }
}
