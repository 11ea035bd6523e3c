package org.ziggurat.convert;

import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;

/** What a job asks for, before anything is opened. */
public record JobRequest(Location input, Location output, Settings settings) {}
