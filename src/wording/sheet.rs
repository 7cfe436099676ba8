//! What rulesets, characters and play from the sheet report.
