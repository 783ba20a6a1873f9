//! Large arrays, in memory and in a cache folder.
