package org.pithmirror.update;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ProxyReader;

/** Reads an answer to OAI-PMH's GetRecord or ListRecords, in the format arXivRaw. */
final class OaiReader {
  private static final Set<String> FIELDS =
      Set.of("id", "title", "abstract", "authors", "categories", "license");

  private final String name;
  private final Sink sink;
  private int records;
  private long charactersInRecord;

  /** An error, which the server sends with status 200. */
  record Refusal(String code, String text) {
    boolean isUnknownPaper() {
      return code.equals("idDoesNotExist");
    }

    String words() {
      return String.format("the answer is the OAI-PMH error %.40s (%.200s)", code, text.strip());
    }
  }

  private OaiReader(String name, Sink sink) {
    this.name = name;
    this.sink = sink;
  }

  /** The protocol fixes the encoding as UTF-8. */
  static Optional<Refusal> read(String name, InputStream in, Sink sink) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    OaiReader reader = new OaiReader(name, sink);
    try {
      return reader.answer(
          factory.createXMLStreamReader(reader.metered(new InputStreamReader(in, UTF_8))));
    } catch (XMLStreamException e) {
      if (e.getNestedException() instanceof IOException cause) {
        throw cause;
      }
      throw new UnusableException(
          "this is not well-formed XML, or is cut short"
              + (e.getLocation() == null ? "" : ", at line " + e.getLocation().getLineNumber()));
    }
  }

  private Optional<Refusal> answer(XMLStreamReader xml)
      throws XMLStreamException, UnusableException {
    String root = nextElement(xml);
    if (!root.equals("OAI-PMH")) {
      throw new UnusableException(
          root.equals("feed")
              ? "this is an Atom feed, whose text does not have the signed digests. Use the"
                  + " snapshot or OAI-PMH, or give this file to `fetch --ids`"
              : "this is not an OAI-PMH answer");
    }
    boolean hasRecords = false;
    for (String element = nextElement(xml); !element.isEmpty(); element = nextElement(xml)) {
      if (element.equals("error")) {
        return Optional.of(new Refusal(attribute(xml, "code"), xml.getElementText()));
      }
      hasRecords |= element.equals("GetRecord") || element.equals("ListRecords");
      if (element.equals("header")) {
        charactersInRecord = 0;
        records++;
      } else if (element.equals("metadata")) {
        if (!nextElement(xml).equals("arXivRaw")) {
          throw new UnusableException(
              "its records are not in arXivRaw. Ask with metadataPrefix=arXivRaw");
        }
        Metadata row = fields(xml);
        String paper = Metadata.paperOf(row.id());
        if (paper.isEmpty() || sink.wants(paper)) {
          sink.offer(row);
        }
      }
    }
    if (!hasRecords) {
      throw new UnusableException("this answers neither GetRecord nor ListRecords");
    }
    return Optional.empty();
  }

  private Metadata fields(XMLStreamReader xml) throws XMLStreamException {
    Map<String, String> texts = new HashMap<>();
    List<Metadata.Version> versions = new ArrayList<>();
    String version = "";
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals("arXivRaw")) {
      String element = xml.isStartElement() ? xml.getLocalName() : "";
      if (element.equals("version")) {
        version = attribute(xml, "version");
      } else if (element.equals("date")) {
        versions.add(new Metadata.Version(version, xml.getElementText()));
      } else if (FIELDS.contains(element)) {
        texts.put(element, xml.getElementText().strip());
      }
    }
    return new Metadata(
        name + ", record " + records,
        texts.getOrDefault("id", ""),
        texts.getOrDefault("title", ""),
        texts.getOrDefault("abstract", ""),
        texts.getOrDefault("authors", ""),
        texts.getOrDefault("categories", ""),
        texts.getOrDefault("license", ""),
        versions);
  }

  /** The parser would hold a text or a comment of any length. */
  private Reader metered(Reader text) {
    return new ProxyReader(text) {
      @Override
      protected void afterRead(int count) throws IOException {
        charactersInRecord += count;
        if (charactersInRecord > Metadata.MAX_MEBIBYTES << 20) {
          throw new UnusableException("a record is over " + Metadata.MAX_MEBIBYTES + " MiB");
        }
      }
    };
  }

  /** Empty at the end of the document. */
  private static String nextElement(XMLStreamReader xml) throws XMLStreamException {
    while (xml.hasNext()) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT) {
        return xml.getLocalName();
      }
    }
    return "";
  }

  private static String attribute(XMLStreamReader xml, String key) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, key), "");
  }
}
