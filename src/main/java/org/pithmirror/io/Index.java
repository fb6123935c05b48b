package org.pithmirror.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonWriter;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/**
 * One SQLite connection, which any thread may use. Its tables are in {@code schema.sql}. What is
 * not committed when the index closes is forgotten.
 */
public final class Index implements AutoCloseable {
  private static final String SCHEMA = "org/pithmirror/schema.sql";
  private static final int ROWS_AT_ONCE = 128;
  private static final int TRIES_AWAKE = 2000;

  private final Connection connection;
  private final @Nullable IndexFile file;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final ReentrantLock lock = new ReentrantLock();
  private boolean failed;

  private interface Work<T> {
    T run() throws SQLException;
  }

  private Index(@Nullable Path database, @Nullable IndexFile file) throws SQLException {
    this.file = file;
    SQLiteConfig settings = new SQLiteConfig();
    settings.setGetGeneratedKeys(false);
    settings.setOpenMode(SQLiteOpenMode.NOMUTEX);
    settings.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
    settings.setLockingMode(SQLiteConfig.LockingMode.EXCLUSIVE);
    settings.setCacheSize(-48 * 1024);
    // A summary takes over 2 kB, so the default page would be nearly half empty.
    settings.setPageSize(16 * 1024);
    connection =
        settings.createConnection("jdbc:sqlite:" + (database == null ? "" : database.toUri()));
    runScript("PRAGMA temp.cache_size = -16384");
    connection.setAutoCommit(false);
    runScript(new String(Release.resource(SCHEMA), UTF_8));
  }

  /** An index that lasts for one run, in the system's temporary folder. */
  public static Index temporary() {
    try {
      return new Index(null, null);
    } catch (SQLException e) {
      throw new CannotRunException(
          "SQLite cannot start ("
              + e.getMessage()
              + "). If programs may not run from the temporary folder, name another with java"
              + " -Dorg.sqlite.tmpdir=DIR.",
          e);
    }
  }

  /**
   * The index in that file, or a temporary one where the file cannot be used.
   *
   * @param version a fingerprint of all that the content depends on; a file made under another is
   *     dropped
   */
  public static Index open(Path database, long version, Consumer<String> warn) {
    IndexFile file = null;
    try {
      file = IndexFile.claim(database, version).orElse(null);
      if (file != null) {
        return new Index(file.database, file);
      }
      warn.accept("Another run is using the cache, so this one checks everything and is slower.");
    } catch (IOException | SQLException e) {
      if (file != null) {
        file.release(false);
      }
      warn.accept(
          Paths.shown(Paths.parent(database))
              + ": cannot write the cache: "
              + (e instanceof IOException io ? CannotRunException.causeOf(io) : e.getMessage())
              + ". Runs will be slower; set `cache` to a writable folder.");
    }
    return temporary();
  }

  /**
   * Works on a copy, so that the cache is neither locked nor changed. It starts empty if the cache
   * cannot be used.
   */
  public static Index copyOf(Path database, long version, Path copy) {
    try {
      return IndexFile.copy(database, version, copy) ? new Index(copy, null) : temporary();
    } catch (IOException | SQLException onlySlower) {
      return temporary();
    }
  }

  /** Deletes a database that no run is using. */
  public static void delete(Path database) {
    try {
      IndexFile.delete(database);
    } catch (IOException e) {
      throw CannotRunException.io("delete", database, e);
    }
  }

  private void runScript(String script) {
    inTurn(
        () -> {
          try (Statement statement = connection.createStatement()) {
            return statement.executeUpdate(script);
          }
        });
  }

  /** Returns the number of rows changed. */
  public int update(String sql, @Nullable Object... arguments) {
    return inTurn(() -> bind(prepared(sql), arguments).executeUpdate());
  }

  /**
   * Runs one statement for each item, as one batch. The arguments are made before the lock is
   * taken.
   */
  public <T> void updateAll(String sql, List<T> items, Function<T, @Nullable Object[]> arguments) {
    List<@Nullable Object[]> rows = items.stream().map(arguments).toList();
    if (!rows.isEmpty()) {
      inTurn(
          () -> {
            PreparedStatement statement = prepared(sql);
            for (@Nullable Object[] row : rows) {
              bind(statement, row).addBatch();
            }
            return statement.executeBatch();
          });
    }
  }

  /** A list of texts as one argument, which {@code json_each(?)} turns into rows. */
  public static <T> String array(List<T> items, Function<T, String> text) {
    return JsonWriter.text(JsonArray.ofStrings(items.stream().map(text).toList()));
  }

  /** Whether the query gives any row. */
  public boolean exists(String sql, @Nullable Object... arguments) {
    return number("SELECT EXISTS (" + sql + ")", arguments) == 1;
  }

  public <T> List<T> list(String sql, Function<Row, T> reader, @Nullable Object... arguments) {
    return inTurn(
        () -> {
          try (ResultSet result = bind(prepared(sql), arguments).executeQuery()) {
            List<T> rows = new ArrayList<>();
            for (Row row = new Row(result); result.next(); ) {
              rows.add(reader.apply(row));
            }
            return rows;
          }
        });
  }

  /** For a query that gives at most one row. */
  public <T> Optional<T> find(String sql, Function<Row, T> reader, @Nullable Object... arguments) {
    List<T> rows = list(sql, reader, arguments);
    return rows.isEmpty() ? Optional.empty() : Optional.of(rows.get(0));
  }

  /** The first column of the one row, or 0. */
  public long number(String sql, @Nullable Object... arguments) {
    return find(sql, row -> row.number(1), arguments).orElse(0L);
  }

  /**
   * Any number of rows, read a few at a time. Meanwhile no row may be added to the tables that are
   * read.
   */
  public <T> Iterable<T> stream(
      String sql, Function<Row, T> reader, @Nullable Object... arguments) {
    return () -> new Cursor<>(sql, reader, arguments);
  }

  /** A remembered value, or empty. */
  public String fact(String name) {
    return find("SELECT value FROM fact WHERE name = ?", row -> row.text(1), name).orElse("");
  }

  /** Returns whether the value differs from the one remembered. */
  public boolean remember(String name, Object value) {
    return inTurn(
        () ->
            !fact(name).equals(value.toString())
                && update("INSERT OR REPLACE INTO fact VALUES (?, ?)", name, value.toString()) > 0);
  }

  public void commit() {
    inTurn(
        () -> {
          connection.commit();
          return true;
        });
  }

  @Override
  public void close() {
    inTurn(
        () -> {
          try {
            connection.close();
          } catch (SQLException e) {
            failed = true;
          }
          if (file != null) {
            file.release(!failed);
          }
          return true;
        });
  }

  private PreparedStatement prepared(String sql) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    return statement;
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] arguments)
      throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  private <T> T inTurn(Work<T> work) {
    awaitTurn();
    try {
      return work.run();
    } catch (SQLException e) {
      failed = true;
      throw new IndexException(e);
    } finally {
      lock.unlock();
    }
  }

  /** Spins first, since most statements end sooner than a sleeping thread could be woken. */
  private void awaitTurn() {
    for (int tries = 0; tries < TRIES_AWAKE; tries++) {
      if (lock.tryLock()) {
        return;
      }
      Thread.onSpinWait();
    }
    lock.lock();
  }

  /** If it is not read to its end, its statement is closed with the connection. */
  private final class Cursor<T> implements Iterator<T> {
    private final Function<Row, T> reader;
    private final Deque<T> ready = new ArrayDeque<>();
    private final ResultSet result;
    private boolean ended;

    Cursor(String sql, Function<Row, T> reader, @Nullable Object[] arguments) {
      this.reader = reader;
      this.result = inTurn(() -> bind(connection.prepareStatement(sql), arguments).executeQuery());
    }

    @Override
    public boolean hasNext() {
      if (ready.isEmpty() && !ended) {
        ended = inTurn(this::fill);
      }
      return !ready.isEmpty();
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return ready.remove();
    }

    /** Returns whether the rows have ended. */
    private boolean fill() throws SQLException {
      for (Row row = new Row(result); ready.size() < ROWS_AT_ONCE; ready.add(reader.apply(row))) {
        if (!result.next()) {
          result.getStatement().close();
          return true;
        }
      }
      return false;
    }
  }
}
