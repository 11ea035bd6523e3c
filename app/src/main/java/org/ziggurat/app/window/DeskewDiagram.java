package org.ziggurat.app.window;

import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Arc;
import javafx.scene.shape.Line;
import javafx.scene.shape.Polyline;
import javafx.scene.text.Text;
import org.ziggurat.settings.StepMeaning;
import org.ziggurat.viewer.Controls;

/**
 * Three planes of a scan, seen from the side, highlighting the distance that the settings call the
 * step.
 */
final class DeskewDiagram extends VBox {
  private static final PseudoClass MEANT = PseudoClass.getPseudoClass("meant");

  // The drawing's origin is where the first plane meets the coverslip; y runs down.
  private static final double DEGREES = 35;
  private static final double COS = Math.cos(Math.toRadians(DEGREES));
  private static final double SIN = Math.sin(Math.toRadians(DEGREES));
  private static final double TRAVEL = 78;
  private static final double PLANE = 118;
  private static final double BARB = 5;

  private final Group stage = measure("stage", TRAVEL, 9, 2 * TRAVEL, 9, TRAVEL + 24, 25);
  private final Group perpendicular;
  private final Label caption = Controls.paragraph("", "hint");

  /** Follows the text of two fields. */
  DeskewDiagram(ObservableValue<String> angle, ObservableValue<String> meaning) {
    double x = PLANE * COS;
    double y = -PLANE * SIN;
    double gap = TRAVEL * SIN;
    perpendicular = measure("perpendicular", x, y, x + gap * SIN, y + gap * COS, x - 12, y - 7);
    Text degrees = Controls.styled(new Text(31, -5, ""), "name");
    Group drawing =
        new Group(
            Controls.styled(new Line(-6, 0, 2 * TRAVEL + PLANE * COS, 0), "glass"),
            Controls.styled(new Text(2 * TRAVEL + 46, 15, "coverslip"), "name"),
            Controls.styled(new Arc(0, 0, 27, 27, 0, DEGREES), "angle"),
            degrees);
    for (int plane = 0; plane < 3; plane++) {
      drawing
          .getChildren()
          .add(
              Controls.styled(
                  new Line(plane * TRAVEL, 0, plane * TRAVEL + PLANE * COS, -PLANE * SIN),
                  "sheet"));
    }
    drawing.getChildren().addAll(stage, perpendicular);
    caption.setId("step-meaning");
    getStyleClass().add("deskew-diagram");
    getChildren().addAll(drawing, caption);
    angle.subscribe(
        text ->
            degrees.setText(text.strip().matches("-?[\\d.]{1,5}") ? text.strip() + "°" : "angle"));
    meaning.subscribe(
        text -> show(text.strip().equalsIgnoreCase(StepMeaning.PERPENDICULAR.toString())));
  }

  private void show(boolean isPerpendicular) {
    stage.pseudoClassStateChanged(MEANT, !isPerpendicular);
    perpendicular.pseudoClassStateChanged(MEANT, isPerpendicular);
    caption.setText(
        isPerpendicular
            ? "The step is the gap between planes, at right angles to them."
            : "The step is how far the stage moves along the coverslip.");
  }

  /** An arrow with two heads, and its name. */
  private static Group measure(
      String name, double x0, double y0, double x1, double y1, double nameX, double nameY) {
    double length = Math.hypot(x1 - x0, y1 - y0);
    double dx = (x1 - x0) / length * BARB;
    double dy = (y1 - y0) / length * BARB;
    Group measure =
        new Group(
            Controls.styled(new Line(x0, y0, x1, y1), "arrow"),
            head(x0, y0, dx, dy),
            head(x1, y1, -dx, -dy),
            Controls.styled(new Text(nameX, nameY, name), "name"));
    measure.setId("step-" + name);
    return Controls.styled(measure, "measure");
  }

  private static Polyline head(double x, double y, double dx, double dy) {
    return Controls.styled(
        new Polyline(x + dx - dy / 2, y + dy + dx / 2, x, y, x + dx + dy / 2, y + dy - dx / 2),
        "arrow");
  }
}
