//! The real binary, from outside.

mod adventure;
mod characters;
mod faults;
mod home;
mod payday;
mod stored;
