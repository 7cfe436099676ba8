//! What the library and the store report.
