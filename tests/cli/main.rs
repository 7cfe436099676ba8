//! The real binary, from outside.

mod characters;
mod faults;
mod home;
mod payday;
mod stored;
