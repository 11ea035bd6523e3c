package org.ziggurat.measure;

/**
 * The objects of one mask at one time point, which are neighbouring rows of a table.
 *
 * @param labels in rising order, as unsigned numbers
 */
@SuppressWarnings("ArrayRecordComponent") // There may be millions, and groups are never compared.
public record ObjectGroup(MaskedImage of, long time, long[] labels) {}
