//! Small widgets and helpers that pages and dialogs share.

pub mod art;
mod avatar;
mod column_layout;
mod controls;
mod die_face;
mod digits;
mod drop_down;
mod events;
mod field_error;
mod focus;
mod labels;
mod list_row;
mod log;
mod medals;
mod menu_items;
mod named;
mod news;
mod pictured_text;
pub mod pieces;
mod pill;
mod portraits;
mod radio_menu;
mod readable;
mod rendered;
mod roll_view;
mod row_box;
mod row_event;
mod rows;
mod sketch;
mod styling;
mod text_page;
mod tree;
mod work;
mod wrap;
mod write_in;

pub use avatar::{Avatar, AvatarSize, Face, HUES};
pub use column_layout::ColumnLayout;
pub use controls::{
    Fields, Labelled, Mnemonics, all_of_overlay, button, caption, clear, clipped, column,
    drop_down, entry, fields, icon_button, plain_button, put_in, row, scroll_before_drawing,
    text_box, written,
};
pub use die_face::{Finish, die_face};
pub use digits::on_digits;
pub use drop_down::make_steppable;
pub use events::{after_first_frame, click_without_delay, on_asking_for_more, on_keys};
pub use field_error::FieldError;
pub use focus::{
    focus_within, holds_focus, manage_focus, refocus, restore_focus, scroll_into_view,
};
pub use labels::{centred, decoration, label, leave_room_for_ellipsis, paragraph, titled_list};
pub use list_row::Listed;
pub use log::{Log, LogLine};
pub use medals::medal;
pub use named::{Named, name_buttons};
pub use news::{announce, describe, highlight};
pub use portraits::{Portraits, texture};
pub use radio_menu::RadioMenu;
pub use readable::readable;
pub use rendered::Rendered;
pub use roll_view::{roll_view, spoken_dice};
pub use row_event::{RowEvent, SelectionMove, SeveralEvent};
pub use rows::Rows;
pub use sketch::Sketch;
pub use styling::restyle_at_next_frame;
pub use text_page::text_page;
pub use tree::{children, descendants};
pub use work::{Report, Work};
pub use wrap::{wrapping_box, wrapping_layout};
pub use write_in::write_in;
