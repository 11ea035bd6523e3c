package org.ziggurat.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.viewer.Controls;

/** The manual, which the build puts in the program's jar so that it needs no network or browser. */
final class GuideWindow extends BorderPane {
  private static final String FOLDER = "docs/";
  private static final String FIRST_PAGE = "guide.md";

  private final ListView<MarkdownPage.Section> contents =
      Controls.named("guide-contents", "Sections", new ListView<>());
  private final ScrollPane scroll = Controls.named("guide-page", "Page", new ScrollPane());
  private final ObservableList<Place> visited = FXCollections.observableArrayList();
  private String page = FIRST_PAGE;

  /** Where the reader was before following a link. */
  private record Place(String page, double scrolled) {}

  private GuideWindow() {
    getStyleClass().add("guide");
    Button back = Controls.iconButton("guide-back", Feather.ARROW_LEFT, "Back", this::back);
    back.disableProperty().bind(Bindings.isEmpty(visited));
    contents.getStyleClass().addAll(Tweaks.EDGE_TO_EDGE, Styles.DENSE);
    contents
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe(section -> Optional.ofNullable(section).ifPresent(this::scrollTo));
    scroll.setFitToWidth(true);
    scroll.setFocusTraversable(true);
    setLeft(
        Widgets.column(
            "sidebar",
            Controls.styled(Widgets.row(back, Widgets.heading("Contents")), "batch-bar"),
            Controls.growing(contents)));
    setCenter(scroll);
    load(FIRST_PAGE);
  }

  /** Opens it beside the main window, or brings forward the one that is open. */
  static void show(Stage owner) {
    for (Window open : Window.getWindows()) {
      if (open instanceof Stage stage && stage.getScene().getRoot() instanceof GuideWindow) {
        stage.toFront();
        return;
      }
    }
    GuideWindow guide = new GuideWindow();
    Scene scene = new Scene(guide, 980, Math.min(760, owner.getHeight() - 40));
    scene.getStylesheets().setAll(owner.getScene().getStylesheets());
    Stage stage = new Stage();
    scene.getAccelerators().put(KeyCombination.valueOf("Esc"), stage::close);
    stage.initOwner(owner);
    stage.setTitle("Ziggurat's guide");
    stage.getIcons().setAll(owner.getIcons());
    stage.setScene(scene);
    stage.show();
    guide.scroll.requestFocus();
  }

  private static Optional<URL> resource(String name) {
    return Optional.ofNullable(GuideWindow.class.getResource(FOLDER + name));
  }

  private void load(String name) {
    URL text =
        resource(name)
            .orElseThrow(
                () ->
                    new ZigguratException(
                        "This copy of Ziggurat lacks its manual's " + name + "."));
    try (InputStream in = text.openStream()) {
      MarkdownPage shown =
          new MarkdownPage(
              new String(in.readAllBytes(), UTF_8), GuideWindow::resource, this::follow);
      page = name;
      scroll.setContent(shown);
      scroll.setVvalue(0);
      contents.getItems().setAll(shown.sections());
      applyCss();
      layout();
    } catch (IOException e) {
      throw ZigguratException.unreadable(name, e);
    }
  }

  /** A link names a page, a section after {@code #}, or both. */
  private void follow(String link) {
    visited.add(new Place(page, scroll.getVvalue()));
    String[] parts = link.split("#", 2);
    if (!parts[0].isEmpty()) {
      load(parts[0]);
    }
    contents.getItems().stream()
        .filter(section -> parts.length > 1 && section.anchor().equals(parts[1]))
        .findFirst()
        .ifPresent(this::scrollTo);
    scroll.requestFocus();
  }

  private void back() {
    Place place = visited.removeLast();
    load(place.page);
    scroll.setVvalue(place.scrolled);
  }

  private void scrollTo(MarkdownPage.Section section) {
    double hidden =
        scroll.getContent().getLayoutBounds().getHeight() - scroll.getViewportBounds().getHeight();
    scroll.setVvalue(hidden > 0 ? Math.min(1, section.heading().getLayoutY() / hidden) : 0);
  }
}
