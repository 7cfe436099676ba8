//! What happens in the adventure and in PayDay.
