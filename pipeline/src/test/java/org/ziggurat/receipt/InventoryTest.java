package org.ziggurat.receipt;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.json.JsonValue;

class InventoryTest {
  @Test
  void filesThatLieInNoFolderAreDamage() {
    JsonValue groups =
        new JsonValue(List.of(Map.of("metadata", Map.of("zarr.json", Map.of()))), "a.tif", "files");
    assertThatThrownBy(() -> Inventory.fromJson(groups))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContaining("folders is missing");
  }
}
