package org.pithmirror.update;

/**
 * How many rows some files had.
 *
 * @param passedOver those that have no result, as their papers are not held or not selected
 */
public record RowCount(long read, long passedOver) {}
