package org.ziggurat.app.window;

import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.parser.Parser;
import org.ziggurat.viewer.Controls;

/** One page of the manual as JavaFX nodes. It has the parts of Markdown that the manual uses. */
final class MarkdownPage extends VBox {
  private static final Parser PARSER =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();
  private static final double WIDEST_PICTURE = 680;

  private final Function<String, Optional<URL>> files;
  private final Consumer<String> onLink;
  private final List<Section> sections = new ArrayList<>();

  /** A heading and its title. */
  record Section(String title, Region heading) {
    /** What links call it, as on GitHub. */
    String anchor() {
      return title.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N} _-]", "").replace(' ', '-');
    }

    @Override
    public String toString() {
      return title;
    }
  }

  /**
   * {@code files} finds the manual's pictures and other pages. Links elsewhere become plain text.
   */
  MarkdownPage(String markdown, Function<String, Optional<URL>> files, Consumer<String> onLink) {
    this.files = files;
    this.onLink = onLink;
    getStyleClass().add("markdown");
    getChildren().setAll(blocks(PARSER.parse(markdown)));
  }

  List<Section> sections() {
    return sections;
  }

  private static Stream<Node> partsOf(Node parent) {
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext);
  }

  private static String textOf(Node node) {
    return switch (node) {
      case org.commonmark.node.Text text -> text.getLiteral();
      case Code code -> code.getLiteral();
      case SoftLineBreak _ -> " ";
      default -> partsOf(node).map(MarkdownPage::textOf).collect(Collectors.joining());
    };
  }

  private List<Region> blocks(Node parent) {
    return partsOf(parent).map(this::block).toList();
  }

  private Region block(Node node) {
    return switch (node) {
      case Heading heading -> {
        Label label = Controls.paragraph(textOf(heading), "h" + heading.getLevel());
        sections.add(new Section(label.getText(), label));
        yield label;
      }
      case FencedCodeBlock code ->
          Controls.paragraph(code.getLiteral().stripTrailing(), "code-block");
      case IndentedCodeBlock code ->
          Controls.paragraph(code.getLiteral().stripTrailing(), "code-block");
      case ListBlock list -> list(list);
      case TableBlock table -> table(table);
      default -> flow(node);
    };
  }

  private Region list(ListBlock list) {
    VBox items = Widgets.column("section");
    for (Node item : partsOf(list).toList()) {
      Label mark =
          Controls.label(
              list instanceof OrderedList ? items.getChildren().size() + 1 + "." : "•", "mark");
      VBox content = Controls.growing(Widgets.column("section"));
      content.getChildren().setAll(blocks(item));
      items.getChildren().add(new HBox(mark, content));
    }
    return items;
  }

  private Region table(TableBlock table) {
    List<List<Node>> rows =
        partsOf(table).flatMap(MarkdownPage::partsOf).map(row -> partsOf(row).toList()).toList();
    GridPane grid = new GridPane();
    double[] weights = new double[rows.getFirst().size()];
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < weights.length; column++) {
        Node cell = rows.get(row).get(column);
        grid.add(
            Controls.styled(flow(cell), "table-text", row == 0 ? "first" : "later"), column, row);
        // The root keeps a column of long sentences from squeezing the others to nothing.
        weights[column] = Math.max(weights[column], Math.sqrt(textOf(cell).length() + 2));
      }
    }
    for (double weight : weights) {
      ColumnConstraints column = new ColumnConstraints();
      column.setPercentWidth(100 * weight / Arrays.stream(weights).sum());
      grid.getColumnConstraints().add(column);
    }
    return grid;
  }

  private TextFlow flow(Node block) {
    TextFlow flow = new TextFlow();
    partsOf(block).forEach(part -> addInline(part, "prose", flow));
    return flow;
  }

  private void addInline(Node node, String style, TextFlow flow) {
    switch (node) {
      case Image image ->
          files
              .apply(image.getDestination())
              .ifPresent(file -> flow.getChildren().add(picture(file, textOf(image))));
      case Link link when isInManual(link.getDestination()) -> {
        Hyperlink shown = new Hyperlink(textOf(link));
        shown.setAccessibleText(shown.getText());
        shown.setOnAction(_ -> onLink.accept(link.getDestination()));
        flow.getChildren().add(shown);
      }
      case StrongEmphasis _ -> partsOf(node).forEach(part -> addInline(part, "strong", flow));
      case Code _ -> flow.getChildren().add(Controls.styled(new Text(textOf(node)), "code"));
      default -> flow.getChildren().add(Controls.styled(new Text(textOf(node)), style));
    }
  }

  private boolean isInManual(String link) {
    return link.startsWith("#")
        || (link.matches("[\\w-]+\\.md(#.*)?") && files.apply(link.split("#", 2)[0]).isPresent());
  }

  private static ImageView picture(URL file, String description) {
    ImageView picture = new ImageView(file.toExternalForm());
    picture.setPreserveRatio(true);
    picture.setFitWidth(WIDEST_PICTURE);
    picture.setAccessibleText(description);
    return picture;
  }
}
