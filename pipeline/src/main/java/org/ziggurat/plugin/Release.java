package org.ziggurat.plugin;

import java.net.URI;

/**
 * A jar that can be downloaded.
 *
 * @param bytes its exact size
 * @param sha256 its checksum, in hexadecimal
 */
public record Release(String version, URI address, long bytes, String sha256) {}
