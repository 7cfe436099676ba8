//! The compendium: its page, and the dialogs that show an entry over any other.

mod add_packs;
mod card;
mod description;
mod editor;
mod entry_view;
mod filters;
mod link_offer;
mod list;
mod listed;
mod look_up;
mod messages;
mod packs;
mod page;
pub mod stat_block;
mod subject;

pub use card::card_sketch;
pub use description::{DescriptionDialog, DescriptionOutput, DescriptionRequest};
pub use link_offer::{link_offer, show_link_offer};
pub use look_up::{look_up, search};
pub use messages::Standing;
pub use messages::{Input, Output};
pub use page::CompendiumPage;
pub use subject::Subject;
