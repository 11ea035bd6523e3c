package org.ziggurat.app.window;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.File;
import java.util.List;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Host;
import org.ziggurat.app.window.ResizablePane.Limits;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.MaskDropAction;
import org.ziggurat.app.window.model.Preferences;
import org.ziggurat.app.window.model.Preferences.Size;
import org.ziggurat.viewer.Controls;

/** The window: the image beside its channels, the batch below them, and the job on the right. */
final class MainWindow extends StackPane {
  private static final PseudoClass DROPPING = PseudoClass.getPseudoClass("dropping");

  private final MainModel model;

  private MainWindow(MainModel model, Stage stage, Runnable quit) {
    this.model = model;
    getStyleClass().add("main-window");
    ObservableValue<Boolean> empty = Bindings.isEmpty(model.queue().items());
    Node columns = panes();
    // Hidden but laid out, so that the first drop finds its controls ready.
    columns.visibleProperty().bind(empty.map(value -> !value));
    BorderPane page =
        new BorderPane(new StackPane(columns, Controls.shownWhen(empty, new WelcomePane(model))));
    page.setTop(Menus.of(model, stage, quit, Host.HERE));
    Region dropRing = Controls.styled(new Region(), "drop-ring");
    dropRing.setMouseTransparent(true);
    getChildren()
        .addAll(
            page,
            new NoticeBar(model.messages()),
            dropRing,
            new PromptSheet(model.messages(), page));
    acceptDrops();
  }

  private Node panes() {
    BatchPane batch = new BatchPane(model);
    BorderPane left = new BorderPane(new ViewerWithObjects(new ImagePane(model), model.objects()));
    left.setMinSize(0, 0);
    left.setLeft(
        resizable(
            "channels",
            new Sidebar(model),
            Side.LEFT,
            Size.CHANNELS_WIDTH,
            new Limits(220, new SimpleDoubleProperty(260), widthProperty().multiply(0.3))));
    left.setBottom(
        resizable(
            "table",
            batch,
            Side.BOTTOM,
            Size.BATCH_HEIGHT,
            new Limits(
                BatchPane.LEAST_HEIGHT, batch.usualHeight(), heightProperty().subtract(340))));
    BorderPane all = new BorderPane(left);
    all.setRight(
        resizable(
            "settings",
            new Inspector(model),
            Side.RIGHT,
            Size.SETTINGS_WIDTH,
            new Limits(330, new SimpleDoubleProperty(350), widthProperty().multiply(0.4))));
    return all;
  }

  private Node resizable(String name, Node content, Side side, Size size, Limits limits) {
    return new ResizablePane(name, content, side, model.preferences().sizeProperty(size), limits);
  }

  /** Builds the window on a stage, and shows it. */
  static void show(MainModel model, Stage stage) {
    Runnable quit = () -> model.askToQuit(stage::close);
    Scene scene = new Scene(new MainWindow(model, stage, quit));
    scene.getStylesheets().add(resource("window.css"));
    if (!Platform.isSupported(ConditionalFeature.TRANSPARENT_WINDOW)) {
      scene.getStylesheets().add(resource("opaque.css"));
    }
    ObservableValue<Preferences.Theme> theme = model.preferences().themeProperty();
    theme.subscribe(MainWindow::applyTheme);
    Platform.getPreferences()
        .colorSchemeProperty()
        .subscribe((_, _) -> applyTheme(theme.getValue()));
    stage.setScene(scene);
    stage.setMinWidth(1000);
    stage.setMinHeight(560);
    stage.getIcons().setAll(Logo.icon());
    stage
        .titleProperty()
        .bind(
            model
                .selection()
                .currentProperty()
                .map(item -> item == null ? null : item.title() + " – Ziggurat")
                .orElse("Ziggurat"));
    stage.setOnCloseRequest(
        event -> {
          event.consume();
          quit.run();
        });
    stage.show();
  }

  private static void applyTheme(Preferences.Theme theme) {
    boolean dark =
        theme == Preferences.Theme.SYSTEM
            ? Platform.getPreferences().getColorScheme() == ColorScheme.DARK
            : theme == Preferences.Theme.DARK;
    Application.setUserAgentStylesheet(
        (dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
  }

  /** Uses event filters, so that a text field under the pointer does not take the drop as text. */
  private void acceptDrops() {
    addEventFilter(
        DragEvent.DRAG_OVER,
        event -> {
          if (event.getDragboard().hasFiles()) {
            event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            pseudoClassStateChanged(DROPPING, true);
            event.consume();
          }
        });
    setOnDragExited(_ -> pseudoClassStateChanged(DROPPING, false));
    addEventFilter(
        DragEvent.DRAG_DROPPED,
        event -> {
          if (event.getDragboard().hasFiles()) {
            pseudoClassStateChanged(DROPPING, false);
            List<String> files =
                event.getDragboard().getFiles().stream().map(File::getPath).toList();
            if (isInImagePane(event.getTarget())) {
              MaskDropAction.take(model, files);
            } else {
              model.open(files);
            }
            event.setDropCompleted(true);
            event.consume();
          }
        });
  }

  private static boolean isInImagePane(@Nullable Object target) {
    return target instanceof ImagePane
        || (target instanceof Node node && isInImagePane(node.getParent()));
  }

  private static String resource(String name) {
    return requireNonNull(MainWindow.class.getResource(name)).toExternalForm();
  }
}
