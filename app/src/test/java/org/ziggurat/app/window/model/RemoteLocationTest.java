package org.ziggurat.app.window.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.queue.ShellCommand;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.S3Server;

class RemoteLocationTest extends MainModelFixture {
  private void openLocation(String address, Settings access) {
    FxThread.run(
        () -> {
          LocationPrompt.ask(model);
          Prompt prompt = requireNonNull(model.messages().promptProperty().get());
          prompt.entry().orElseThrow().set(" " + address + " ");
          prompt
              .options()
              .forEach(
                  field -> field.textProperty().set(String.join("", access.texts(field.option()))));
          model.messages().answer(prompt.answers().getLast());
        });
    awaitScan();
  }

  @Test
  void aSignedAddressConvertsAndItsSecretsGoNowhere() throws IOException {
    stack("cells.tif");
    try (FileServer server = new FileServer(folder)) {
      server.require("sig=hush", "me:hush");
      openLocation(server.url("cells.tif?sig=hush").replace("//", "//me:hush@"), Settings.DEFAULTS);
      assertThat(titles()).containsExactly("cells.tif");
      FxThread.run(
          () -> {
            model.form().folderProperty().set(folder.toString());
            model.convert();
          });
      awaitStates(State.DONE);
      assertThat(
              FxThread.get(() -> ShellCommand.of(model.queue().items().getFirst().entry().job())))
          .contains(server.url("cells.tif"))
          .doesNotContain("hush");
      restart();
    }
    stop();
    assertThat(folder.resolve("cells.ome.zarr/zarr.json")).exists();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .as("%s", file)
            .doesNotContain("hush");
      }
    }
    start();
  }

  @Test
  void aSavedPresetKeepsTheServerUnlessItNamesOne() throws IOException {
    open(stack("cells.tif"));
    try (FileServer server = new FileServer(folder)) {
      Settings inRegion = S3Server.settingsFor(server.endpoint());
      Settings plain = inRegion.without(Options.S3_REGION);
      FxThread.run(() -> model.form().change(settings -> settings.withAll(inRegion)));
      assertThat(accessAfterChoosing(Settings.DEFAULTS)).isEqualTo(inRegion);
      assertThat(accessAfterChoosing(plain)).isEqualTo(plain);
    }
  }

  private Settings accessAfterChoosing(Settings saved) {
    Presets.Choice own = new Presets.Choice("Own", "", saved, Optional.of(folder.toString()));
    FxThread.run(() -> model.presets().choose(own));
    return FxThread.get(() -> model.form().rememberedProperty().get().settings())
        .only(Options.access()::contains);
  }

  @Test
  void anImageInABucketIsConvertedIntoIt() throws IOException {
    S3Server server = S3Server.newFolder();
    openLocation(server.upload(stack("cells.tif")), server.settings());
    FxThread.run(
        () -> {
          model.form().folderProperty().set(server.url("out"));
          model.convert();
        });
    awaitStates(State.DONE);
    assertThat(server.keys()).contains("out/cells.ome.zarr/zarr.json");
    FxThread.run(() -> model.preview().setMode(Preview.Mode.RESULT));
    FxThread.await(
        "the result", () -> model.preview().selectedItem().resultProperty().get() != null);
    assertThat(FxThread.get(() -> model.completions().actions(model.queue().items().getFirst())))
        .extracting(Action::label)
        .contains("Copy address");
  }
}
