//! Dice notation that cannot be read, and odds that cannot be worked out.
