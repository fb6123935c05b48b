package org.pithmirror.bibliography;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.pithmirror.protocol.Identifier;

/**
 * The papers that a text names. It knows no file format: the text's shape decides only whether a
 * '#' starts a comment, and whether a line without an identifier is a mistake.
 */
final class PaperList {
  private static final int LONGEST_LABEL = 200;
  private static final Pattern COMMENT = Pattern.compile("(^|\\s)#.*");
  private static final Pattern COMMENTED_OUT = Pattern.compile("\\s*#\\s*(?=[^#\\s])");
  private static final Pattern GAP = Pattern.compile("[\\s,;\"]+");
  private static final Pattern LIKE_AN_ID =
      Pattern.compile("(?i)(?:arxiv:|pith:)\\w|\\d{4}\\.\\d{3}|[a-z-]{2,8}/\\d{6}");
  private static final Pattern LETTERS = Pattern.compile("[A-Za-z]{8,16}");
  private static final Pattern TABLE_NAME = Pattern.compile("(?i)\\.[ct]sv$");

  private enum Shape {
    /** Mostly identifiers alone. */
    PLAIN,
    /** Most lines start with an identifier, and go on with a title or a note. */
    ANNOTATED,
    FREE_TEXT
  }

  /**
   * @param content without its comment
   * @param listed what the content names, if it is nothing but identifiers
   */
  private record Line(
      int number, String text, String content, List<String> words, List<Request> listed) {
    static Line of(int number, String text) {
      String content = COMMENT.matcher(text).replaceFirst("").strip();
      List<String> words = GAP.splitAsStream(content).filter(word -> !word.isEmpty()).toList();
      List<Request> listed =
          words.stream().map(Request::of).takeWhile(word -> word.identifier() != null).toList();
      if (listed.size() < words.size()) {
        Request whole = Request.of(content);
        listed = whole.identifier() == null ? List.of() : List.of(whole);
      }
      return new Line(number, text, content, words, listed);
    }

    /** "Abstract" and "Introduction" have the form of short numbers. */
    boolean isSurelyListed() {
      return !listed.isEmpty() && !words.stream().allMatch(LETTERS.asMatchPredicate());
    }

    boolean hasDamagedId() {
      return words.stream().anyMatch(PaperList::isDamaged);
    }

    boolean startsWithId() {
      return isSurelyListed() || (!words.isEmpty() && holdsId(words.get(0)));
    }
  }

  private final String shownName;
  private final List<Line> lines = new ArrayList<>();

  PaperList(String shownName, String text) {
    this.shownName = shownName;
    text.replace('\u00a0', ' ').lines().forEach(line -> lines.add(Line.of(lines.size() + 1, line)));
  }

  boolean isBlank() {
    return count(line -> true) == 0;
  }

  List<Request> requests() {
    Shape shape = shape();
    Set<Identifier> listed = new HashSet<>();
    Set<String> versioned = new HashSet<>();
    List<Request> requests = new ArrayList<>();
    for (Line line : lines) {
      boolean isListed =
          switch (shape) {
            case PLAIN -> !line.listed().isEmpty();
            case ANNOTATED -> line.isSurelyListed();
            case FREE_TEXT -> isListedAmongText(line);
          };
      for (Request request : isListed ? line.listed() : scan(line, shape)) {
        Identifier identifier = request.identifier();
        if (isListed && identifier != null) {
          listed.add(identifier);
        } else if (shape == Shape.FREE_TEXT
            && identifier instanceof Identifier.Arxiv arxiv
            && arxiv.version() > 0) {
          versioned.add(arxiv.paper());
        }
        requests.add(
            new Request(shownName + ":" + line.number() + ": " + request.label(), identifier));
      }
    }
    // One entry of a bibliography often names its paper both with a version and without.
    Set<Identifier> seen = new HashSet<>();
    versioned.forEach(paper -> seen.add(new Identifier.Arxiv(paper, 0)));
    seen.removeAll(listed);
    return requests.stream()
        .filter(request -> request.identifier() == null || seen.add(request.identifier()))
        .toList();
  }

  private Shape shape() {
    long filled = count(line -> true);
    long listed = count(Line::isSurelyListed);
    long wordy =
        count(line -> line.listed().isEmpty() && line.words().size() > 1 && !line.hasDamagedId());
    if (count(line -> !line.listed().isEmpty()) == filled
        || (listed > 0 && (listed > wordy || wordy == 1))) {
      return Shape.PLAIN;
    }
    return 2 * count(Line::startsWithId) >= filled ? Shape.ANNOTATED : Shape.FREE_TEXT;
  }

  private long count(Predicate<Line> test) {
    return lines.stream().filter(line -> !line.words().isEmpty()).filter(test).count();
  }

  /** Among text, the URL of another site or a DOI is no id, however it ends. */
  private static boolean isListedAmongText(Line line) {
    return line.words().size() == 1
        && line.isSurelyListed()
        && (line.content().indexOf('/') < 0 || holdsId(line.content()));
  }

  private List<Request> scan(Line line, Shape shape) {
    String text = shape == Shape.FREE_TEXT && !isCommentedOut(line) ? line.text() : line.content();
    List<Request> found = new ArrayList<>();
    for (Identifier identifier : Identifier.findAll(text)) {
      found.add(new Request(identifier.toString(), identifier));
    }
    boolean isHeader = line.number() == 1 && TABLE_NAME.matcher(shownName).find();
    boolean isMistake =
        switch (shape) {
          case PLAIN ->
              (found.isEmpty() && !line.words().isEmpty() && !isHeader) || line.hasDamagedId();
          case ANNOTATED -> line.words().stream().limit(1).anyMatch(PaperList::isDamaged);
          case FREE_TEXT -> false;
        };
    if (isMistake) {
      String content = line.content();
      found.add(
          new Request(
              content.length() > LONGEST_LABEL
                  ? content.substring(0, LONGEST_LABEL) + "..."
                  : content,
              null));
    }
    return found;
  }

  private static boolean isCommentedOut(Line line) {
    var comment = COMMENTED_OUT.matcher(line.text());
    return comment.lookingAt()
        && Identifier.parse(GAP.split(line.text().substring(comment.end()), 2)[0])
            .filter(found -> !LETTERS.matcher(found.toString()).matches())
            .isPresent();
  }

  private static boolean isDamaged(String word) {
    return LIKE_AN_ID.matcher(word).lookingAt() && !holdsId(word);
  }

  private static boolean holdsId(String text) {
    return !Identifier.findAll(text).isEmpty();
  }
}
