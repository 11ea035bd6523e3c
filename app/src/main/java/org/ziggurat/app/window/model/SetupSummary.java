package org.ziggurat.app.window.model;

import java.util.List;

/**
 * What the selected item's settings will lead to.
 *
 * @param readerNotes what the reader guessed or left out
 * @param growth sentences on a result that would be several times its source's size, or empty
 * @param compactChoice the name of what would keep it small, or empty
 * @param uncalibrated a sentence on the voxel sizes that the result would lack, or empty
 * @param usualName the output's name if none is typed
 * @param usualFolder its folder if none is typed
 */
public record SetupSummary(
    List<Note> readerNotes,
    PlanSummary plan,
    String growth,
    String compactChoice,
    String uncalibrated,
    boolean outputExists,
    String usualName,
    String usualFolder) {}
