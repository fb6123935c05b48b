package org.pithmirror.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.object;
import static org.pithmirror.testkit.Documents.parse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.cli.Run;
import org.pithmirror.config.ConfigReader;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Stored;
import org.pithmirror.journal.OperatorKey;
import org.pithmirror.journal.PeerLog;
import org.pithmirror.journal.Witnessed;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.Federation;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.OperatorKeys;

/** A witness has seen the subject's second entry. The auditor's only peer is the witness. */
class WitnessTest {
  private Federation network;
  private Federation.Mirror subject;
  private Federation.Mirror witness;
  private Federation.Mirror auditor;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    network = new Federation(folder);
    subject = network.add("subject");
    witness = network.add("witness");
    auditor = network.add("auditor");
    witness.configure("", subject);
    auditor.configure("", witness);
    subject.hold(0);
    subject.publish();
    subject.publish();
    network.passDays(1);
    witness.night().expect(0);
  }

  @AfterEach
  void stop() {
    network.close();
  }

  @Test
  void anEntryRecordsWhatWasSeenAndAnAuditGivesItsDate() throws IOException {
    JsonObject claim =
        parse(witness.home.read(Layout.JOURNAL + "000001.json")).objects("witnessed").get(0);
    assertThat(claim.text("sha256"))
        .isEqualTo(parse(subject.home.read(Layout.JOURNAL + "latest.json")).text("sha256"));
    network.passDays(1);
    witness.night().expect(0);
    subject.publish();
    for (String place : List.of(subject.url(), subject.home.out.toString())) {
      assertThat(parse(auditor.run("audit", place, "--json").expect(0).out()).objects("witnesses"))
          .containsExactly(
              object(
                  "{'witness':'%s','sequence':2,'seen':'2026-10-02T03:00:00Z'}"
                      .formatted(witness.url())));
    }
    assertThat(audit(0)).isEmpty();
  }

  @Test
  void aJournalRewrittenWholeIsCaughtInOneAuditBeforeAndAfterTheWitnessLooksAgain()
      throws IOException {
    rewrite(1);
    assertThat(audit(1)).containsExactly("journal_rolled_back");
    subject.publish();
    subject.publish();
    assertThat(audit(1)).containsExactly("journal_rewritten");
    assertThat(Federation.codesAgainst(subject, witness.night().expect(1)))
        .containsExactly("journal_rewritten");
    assertThat(audit(1)).containsExactly("journal_rewritten");
    assertThat(witness.run("audit", subject.url()).expect(1).out()).contains("journal_rewritten");
    assertThat(
            parse(witness.home.read("network/peers.json")).objects("peers").get(0).text("journal"))
        .isEqualTo("rewritten");
    auditor.configure("");
    assertThat(audit(0)).isEmpty();
  }

  @Test
  void aMirrorThatWasRolledBackWithItsSiteHearsOfItFromAPeer() throws IOException {
    subject.configure("", witness);
    assertThat(subject.night().err()).doesNotContain("saw an entry");
    rewrite(1);
    assertThat(subject.night().err()).contains(witness.url() + " says that it saw an entry 2");
  }

  @Test
  void aWitnessCannotFrameAMirrorWithItsOwnKeyOrWithNoSignature() throws IOException {
    Federation.Mirror puppet = network.add("puppet");
    puppet.hold(1);
    puppet.publish();
    puppet.publish();
    subject.host.on(
        "",
        exchange ->
            MockHost.file(puppet.home.out.resolve(exchange.getRequestURI().getPath().substring(1)))
                .handle(exchange));
    Files.delete(witness.home.home.resolve("journal/peers.json"));
    witness.night().expect(0);
    subject.host.behave();
    assertThat(audit(0)).containsExactly("claim_unproven");

    // The puppet's entry, passed off as signed by the subject's key.
    Witnessed pin = new PeerLog(ConfigReader.read(witness.home.config())).witnessed().get(0);
    OperatorKey key = OperatorKey.parse(subject.keys.publicPem()).orElseThrow();
    witness.home.write(
        "journal/peers.json",
        Stored.of(new Witnessed(pin.url(), 2, pin.sha256(), key.fingerprint(), pin.seen())));
    witness.publish();
    witness.home.write(
        "out/" + PeerLog.publishedEvidence(pin.url()) + OperatorKey.fileName(key.fingerprint()),
        key.pem());
    assertThat(audit(0)).containsExactly("claim_unproven");
  }

  @Test
  void aRewriteUnderANewKeyCountsOnceTheOldKeyIsKnown() throws IOException {
    Path old = auditor.home.write("old.pem", subject.keys.publicPem());
    subject.keys = OperatorKeys.generate();
    rewrite(2);
    assertThat(audit(0)).containsExactly("claim_unproven");
    assertThat(audit(1, "--key", old.toString())).contains("journal_rewritten");
  }

  @Test
  void aBackdatedEntryIsDisputedAndASilentWitnessIsOnlyAWarning() {
    network.passDays(10);
    witness.night().expect(0);
    network.passDays(-9);
    subject.publish();
    assertThat(audit(0)).containsExactly("date_disputed");
    witness.host.on("", MockHost.answer(503, ""));
    assertThat(audit(0)).containsExactly("witness_unheard");
  }

  @Test
  void aSignedHandoverIsFollowedAndAnUnsignedOneNeedsTheNewKeyInTheConfig() throws IOException {
    Path keyFile = subject.home.write("mirror.key", subject.keys.privatePem());
    witness.home.write("subject.pem", subject.keys.publicPem());
    Map<String, String> clock =
        Map.of("SOURCE_DATE_EPOCH", Long.toString(network.clock.getEpochSecond()));
    subject.home.run(clock, "rekey").expect(0);
    subject.home.build();
    assertThat(witness.night().expect(0).err()).contains("has changed its key");
    pinFromFile();
    witness.night().expect(0);

    Files.delete(keyFile);
    subject.home.run(clock, "rekey");
    subject.home.build();
    for (int night = 0; night < 2; night++) {
      subject.home.run(clock, "checkpoint").expect(0);
      subject.home.build();
      subject.host.requests.clear();
      assertThat(Federation.codesAgainst(subject, witness.night().expect(1)))
          .containsExactly("key_changed");
    }
    assertThat(subject.host.requests).hasSizeLessThanOrEqualTo(5);
    witness.home.write("subject.pem", subject.home.read(Layout.JOURNAL + "key.pem"));
    witness.night().expect(0);
  }

  @Test
  void aWrongOrMissingKeyFilePinsNothing() throws IOException {
    Files.delete(witness.home.home.resolve("journal/peers.json"));
    pinFromFile();
    assertThat(witness.night().expect(1).out()).contains("subject.pem");
    witness.home.write("subject.pem", OperatorKeys.generate().publicPem());
    assertThat(Federation.codesAgainst(subject, witness.night().expect(1)))
        .containsExactly("key_changed");
    assertThat(parse(witness.home.read(Layout.JOURNAL + "000003.json")).objects("witnessed"))
        .isEmpty();
  }

  @Test
  void aDamagedPinIsNeitherLostNorBlamedOnThePeer() throws IOException {
    Path file = witness.home.home.resolve("journal/peers.json");
    String digest = parse(subject.home.read(Layout.JOURNAL + "latest.json")).text("sha256");
    Files.writeString(file, Files.readString(file).replace(digest, "0".repeat(64)));
    assertThat(witness.night().expect(0).err()).contains("damaged");
    Files.writeString(file, "{\"peers\":[\n{\"pe");
    rewrite(2);
    assertThat(Federation.codesAgainst(subject, witness.night().expect(1)))
        .containsExactly("journal_rewritten");
  }

  @Test
  void theReleasedFileIsReadAndDeletingItsLastLineLosesNoOtherPin() throws IOException {
    witness.home.write(
        "journal/peers.json",
        "{\"peers\":[\r\n{\"url\":\"%s\",\"sequence\":2,\"sha256\":\"%s\"},\r\n]}\r\n"
            .formatted(subject.url(), "0".repeat(64)));
    Run update = witness.night().expect(1);
    assertThat(Federation.codesAgainst(subject, update)).containsExactly("journal_rewritten");
    assertThat(update.err()).doesNotContain("damaged");
  }

  private void pinFromFile() throws IOException {
    witness.configure("peers: [{base_url: '" + subject.url() + "', key: subject.pem}]");
  }

  private void rewrite(int entries) throws IOException {
    Paths.deleteTree(subject.home.home.resolve("journal"));
    Paths.deleteTree(subject.home.out);
    subject.hold(1);
    IntStream.range(0, entries).forEach(entry -> subject.publish());
  }

  /** The codes of its faults and warnings. */
  private List<String> audit(int status, String... flags) {
    JsonObject report =
        parse(
            auditor
                .run(
                    Stream.concat(Stream.of("audit", subject.url(), "--json"), Stream.of(flags))
                        .toArray(String[]::new))
                .expect(status)
                .out());
    return Stream.of("problems", "warnings")
        .flatMap(kind -> report.objects(kind).stream())
        .map(finding -> finding.text("code"))
        .toList();
  }
}
