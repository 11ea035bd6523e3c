package org.ziggurat.app.window.model;

/** One row of a summary. */
public record Fact(String name, String value) {}
