//! What is wrong with a character as typed, and how characters differ.
