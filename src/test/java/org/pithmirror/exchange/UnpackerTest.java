package org.pithmirror.exchange;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Verifier;

class UnpackerTest {
  private static final String A = "{\"a\":1.0,\"a\":\"caf\u00e9 }\"}";
  private static final String B = "{\n \"b\": [1e2, {}]\n}";

  @TempDir Path home;

  private List<String> unpack(String name, byte[] bytes) throws IOException {
    List<String> found = new ArrayList<>();
    Unpacker.unpack(
        Files.write(home.resolve(name), bytes),
        file -> true,
        (file, piece) ->
            found.add(
                piece instanceof Piece.Candidate candidate
                    ? new String(candidate.bytes(), UTF_8)
                    : piece.place().substring(home.toString().length() + 1)
                        + ": "
                        + ((Piece.Unreadable) piece).problem().message()));
    return found;
  }

  private List<String> unpack(String name, String text) throws IOException {
    return unpack(name, text.getBytes(UTF_8));
  }

  @Test
  void eachValueKeepsItsBytes() throws IOException {
    assertThat(unpack("array.json", "\ufeff [" + A + ", 3, " + B + ",]")).containsExactly(A, B);
    assertThat(unpack("joined", B + "\n" + B + A + A)).containsExactly(B, B, A, A);
    assertThat(unpack("spread.jsonl", B + "\n" + B)).containsExactly(B, B);
    assertThat(unpack("flat.json", "[\n" + A + ",\n" + A + "\n]")).containsExactly(A, A);
    assertThat(unpack("powershell.jsonl", ("\ufeff" + A + "\r\n\r\n" + A).getBytes(UTF_16LE)))
        .containsExactly(A + "\r", A);
    assertThat(unpack("many.json", "[" + (A + ",").repeat(100_000) + A + "]"))
        .hasSize(100_001)
        .containsOnly(A);
  }

  @Test
  void aBadValueDoesNotStopTheRest() throws IOException {
    String huge = "{\"x\":\"" + "x".repeat(2 * Verifier.MAX_BYTES) + "\"}";
    assertThat(unpack("lines.txt", "{\"cut\n" + A + "\n")).containsExactly("{\"cut", A);
    assertThat(unpack("a.jsonl.gz", Archives.gzip((huge + "\n" + A).getBytes(UTF_8))))
        .hasSize(2)
        .endsWith(A)
        .first()
        .asString()
        .startsWith("a.jsonl.gz, line 1: it is over");
    assertThat(unpack("a.json", "[" + huge + "," + A + "]"))
        .hasSize(2)
        .endsWith(A)
        .first()
        .asString()
        .startsWith("a.json, item 1: it is over");
    assertThat(unpack("cut.json", "[" + A + ",{\"b"))
        .containsExactly(
            A, "cut.json: the JSON is broken or cut short in item 2, so the rest was not read");
  }

  @Test
  void archivesAreKnownByContentAndNamesAreOnlyLabels() throws IOException {
    byte[] tar =
        Archives.tar(Map.of("./x/../../a.json", A, "README.md", "[![a](b)]", "x/._a.json", "junk"));
    assertThat(unpack("download", Archives.gzip(tar))).containsExactly(A);
    assertThat(
            unpack(
                "artifact.zip",
                Archives.zip(Map.of("artifact.tar", tar, "/b.json", B, "__MACOSX/b.json", "junk"))))
        .containsExactlyInAnyOrder(A, B);
    assertThat(Paths.list(home)).hasSize(2);
    assertThat(unpack("notes.pdf", "%PDF")).singleElement().asString().contains("not a zip");
  }

  @Test
  void damageIsNamedAndWhatCanBeReadIsKept() throws IOException {
    byte[] zip = Archives.zip(Map.of("a.json", A, "b.json", B));
    assertThat(unpack("cut.zip", Arrays.copyOf(zip, zip.length - 30)))
        .contains(A, B)
        .anyMatch(text -> text.contains("cut short"));
    zip[30 + "a.json".length()] = (byte) 0xff;
    assertThat(unpack("rotten.zip", zip))
        .hasSize(2)
        .endsWith(B)
        .first()
        .asString()
        .startsWith("rotten.zip/a.json: it cannot be read");
    byte[] packed = Archives.gzip(Archives.tar(Map.of("a.json", A)));
    assertThat(unpack("cut.tgz", Arrays.copyOf(packed, packed.length / 2)))
        .isNotEmpty()
        .allMatch(text -> text.contains("cannot be read"));
  }

  @Test
  void nestingHasAnEnd() throws IOException {
    byte[] nested = A.getBytes(UTF_8);
    for (int i = 0; i < 6; i++) {
      nested = Archives.zip(Map.of("z", nested));
    }
    assertThat(unpack("deep.zip", nested)).singleElement().asString().contains("nested over");
    byte[] bomb =
        Archives.gzip(Archives.gzip(Archives.tar(Map.of("a.json", " ".repeat(100 << 20)))));
    assertThat(unpack("bomb.gz", bomb)).anyMatch(text -> text.contains("times its size"));
  }
}
