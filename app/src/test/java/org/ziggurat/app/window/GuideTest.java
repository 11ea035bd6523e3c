package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import org.junit.jupiter.api.Test;
import org.ziggurat.app.window.model.FxThread;

class GuideTest extends WindowFixture {
  @Test
  void theGuideOpensFromTheProgramsOwnFilesAndLeadsToTheRestOfTheManual() {
    menu("_Help", "Guide");
    labelled("The window");
    assertThat(
            FxThread.get(
                () ->
                    ((ImageView) showing(".markdown ImageView").orElseThrow())
                        .getImage()
                        .getWidth()))
        .isPositive();

    FxThread.run(((Hyperlink) labelled("S3 and the web"))::fire);
    FxThread.await(
        "the other page",
        () ->
            showing(".markdown .h1")
                .filter(title -> ((Label) title).getText().contains("S3"))
                .isPresent());
    FxThread.run(((Button) find("guide-back"))::fire);
    labelled("The window");
  }
}
