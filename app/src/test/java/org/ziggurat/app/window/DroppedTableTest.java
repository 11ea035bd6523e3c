package org.ziggurat.app.window;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ziggurat.Tables;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.settings.Settings;
import org.ziggurat.table.TableContainer;
import org.ziggurat.testing.SampleTables;

class DroppedTableTest extends WindowFixture {
  @Test
  void aDroppedTableIsDescribedAndSavedInTheOtherContainer() {
    Path input =
        SampleTables.write(SampleTables.cells(7), folder.resolve("in.h5ad"), TableContainer.H5AD);
    drop(input);
    awaitText("table-headline", "AnnData in H5AD, with 7 rows and 5 columns.");

    desktop.chosen = List.of(folder);
    click("convert-table");
    Path output = folder.resolve("in.zarr");
    FxThread.await("the saved table", () -> Files.exists(output));
    Tables.verify(input.toString(), output.toString(), Settings.DEFAULTS);

    awaitText("notice-text", "in.zarr is ready.");
    drop(output);
    awaitText("table-headline", "AnnData in Zarr v3.*");
    click("verify-table");
    awaitText("notice-text", "Verified: every value of in.zarr matches its receipt.");
    desktop.chosen = List.of(input);
    click("compare-table");
    click("answer-choose-a-file");
    awaitText("notice-text", "Verified: every value of in.zarr matches in.h5ad.");
  }
}
