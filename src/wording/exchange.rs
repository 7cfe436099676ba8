//! What import and export report.
