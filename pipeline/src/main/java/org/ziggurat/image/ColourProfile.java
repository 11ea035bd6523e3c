package org.ziggurat.image;

import java.util.Base64;

/** An ICC profile, which says what colours the stored values are. It is kept, never applied. */
public record ColourProfile(String base64) {
  public static ColourProfile of(byte[] profile) {
    return new ColourProfile(Base64.getEncoder().encodeToString(profile));
  }

  public byte[] bytes() {
    return Base64.getDecoder().decode(base64);
  }
}
