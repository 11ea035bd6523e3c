package org.ziggurat.table;

/** A part of a table, or of its {@code uns}. A single number or text is an array of rank 0. */
public sealed interface Element permits Tabular, AnnData, Mapping, EncodedGroup, NoValue {}
