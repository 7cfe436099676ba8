//! The real binary, from outside.

mod adventure;
mod building;
mod characters;
mod compendium;
mod dice;
mod encounters;
mod evenings;
mod exchange;
mod faults;
mod home;
mod limits;
mod merge;
mod migration;
mod pack_imports;
mod payday;
mod rulesets;
mod sheet;
mod stored;
mod tool_imports;
mod transcripts;
