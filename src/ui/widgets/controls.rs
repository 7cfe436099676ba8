//! Plain controls, named for screen readers, and a grid that labels them.

use relm4::gtk::{self, prelude::*};

use super::{Named, make_steppable};
use crate::text;

pub fn column(spacing: i32, classes: &[&str]) -> gtk::Box {
    let column = gtk::Box::new(gtk::Orientation::Vertical, spacing);
    classes.iter().for_each(|class| column.add_css_class(class));
    column
}

pub fn row(spacing: i32, children: &[&gtk::Widget]) -> gtk::Box {
    let row = gtk::Box::new(gtk::Orientation::Horizontal, spacing);
    children.iter().for_each(|child| row.append(*child));
    row
}

pub fn clear(container: &gtk::Box) {
    while let Some(child) = container.first_child() {
        container.remove(&child);
    }
}

/// Moves `widget` from the box that it is in to the end of `container`, unless it is there already.
pub fn put_in(container: &gtk::Box, widget: &impl IsA<gtk::Widget>) {
    if let Some(from) = widget.parent().and_downcast::<gtk::Box>().filter(|from| from != container)
    {
        from.remove(widget);
        container.append(widget);
    }
}

/// A label for anybody's text, which is cut short rather than make its window wider.
pub fn clipped(words: &str, classes: &[&str]) -> gtk::Label {
    let label = super::label(&text::name(words, text::NAME_LIMIT), classes);
    label.set_ellipsize(gtk::pango::EllipsizeMode::End);
    label
}

/// A button with `_` before its mnemonic, which GTK 4.8 would otherwise read out.
pub fn button(label: &str) -> gtk::Button {
    let button = gtk::Button::with_mnemonic(label);
    button.set_spoken(&label.replace('_', ""));
    button
}

/// A button for anybody's text, in which `_` marks no mnemonic.
pub fn plain_button(words: &str) -> gtk::Button {
    let label = clipped(words, &[]);
    label.set_xalign(0.5);
    let button = gtk::Button::builder().child(&label).css_classes(["text-button"]).build();
    button.set_spoken(&label.text());
    button
}

pub fn icon_button(icon: &str, name: &str) -> gtk::Button {
    let button = gtk::Button::builder().icon_name(icon).valign(gtk::Align::Center).build();
    button.add_css_class("flat");
    button.set_spoken_tooltip(&text::line(name));
    button
}

/// An entry in which Enter presses its dialog's default button.
pub fn entry(words: &str, hint: &str) -> gtk::Entry {
    let entry = gtk::Entry::builder()
        .text(words)
        .activates_default(true)
        .width_chars(6)
        .hexpand(true)
        .build();
    entry.set_placeholder_text(Some(hint).filter(|hint| !hint.is_empty()));
    entry
}

pub fn drop_down<T: AsRef<str>>(
    name: &str,
    options: impl IntoIterator<Item = T>,
    selected: usize,
) -> gtk::DropDown {
    let shown =
        options.into_iter().map(|option| text::line(&text::clip(option.as_ref(), 40)).into_owned());
    let drop_down = gtk::DropDown::builder().model(&shown.collect::<gtk::StringList>()).build();
    // The list keeps GTK's own rows, and the button gets a label that can be narrower than its text.
    drop_down.set_list_factory(drop_down.factory().as_ref());
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(|_, item| {
        if let Some(item) = item.downcast_ref::<gtk::ListItem>() {
            let option =
                item.item().and_downcast::<gtk::StringObject>().map(|option| option.string());
            let label = super::label(&option.unwrap_or_default(), &[]);
            label.set_ellipsize(gtk::pango::EllipsizeMode::End);
            label.set_width_chars(2);
            item.set_child(Some(&label));
            // The button is what takes the focus, and it says the value.
            label.parent().inspect(|shown| shown.set_focusable(false));
        }
    });
    drop_down.set_factory(Some(&factory));
    drop_down.set_selected(selected as u32);
    make_steppable(&drop_down, &text::line(name));
    drop_down
}

/// A few lines to write in, and the frame around them.
pub fn text_box(words: &str, height: i32) -> (gtk::TextView, gtk::ScrolledWindow) {
    let view = gtk::TextView::builder()
        .accepts_tab(false)
        .wrap_mode(gtk::WrapMode::WordChar)
        .top_margin(8)
        .bottom_margin(8)
        .left_margin(9)
        .right_margin(9)
        .build();
    view.buffer().set_text(words);
    view.buffer().place_cursor(&view.buffer().start_iter());
    scroll_before_drawing(&view);
    let frame = gtk::ScrolledWindow::builder()
        .min_content_height(height)
        .css_classes(["text-box"])
        .child(&view)
        .build();
    (view, frame)
}

/// GTK 4.8 may scroll a text view to its cursor while drawing it, and then warns that the scroll bar
/// has no place. Laying the view out first gets that done in time.
pub fn scroll_before_drawing(view: &gtk::TextView) {
    let weak = view.downgrade();
    view.buffer().connect_cursor_position_notify(move |_| {
        weak.upgrade().inspect(WidgetExt::queue_allocate);
    });
}

pub fn written(buffer: &gtk::TextBuffer) -> String {
    buffer.text(&buffer.start_iter(), &buffer.end_iter(), true).into()
}

/// The letters that are already mnemonics in one window.
pub struct Mnemonics(pub String);

impl Mnemonics {
    /// `name` with the first of its letters that is still free marked.
    pub fn mark(&mut self, name: &str) -> String {
        let mut title = text::name(name, 24).replace('_', "__");
        let free = |letter: char| {
            letter.is_ascii_alphabetic() && !self.0.contains(letter.to_ascii_lowercase())
        };
        if let Some(at) = title.find(free) {
            self.0.push_str(&title[at..=at].to_ascii_lowercase());
            title.insert(at, '_');
        }
        title
    }
}

/// A label for `control`, to stand at its left. `title` has `_` before its mnemonic.
pub fn caption(title: &str, control: &impl IsA<gtk::Widget>) -> gtk::Label {
    let caption = gtk::Label::builder()
        .label(title)
        .use_underline(true)
        .mnemonic_widget(control)
        .xalign(1.0)
        .valign(gtk::Align::Start)
        .height_request(34)
        .build();
    control.set_spoken(&caption.text());
    caption
}

/// An empty grid for [`Fields`].
pub fn fields() -> gtk::Grid {
    gtk::Grid::builder().row_spacing(8).column_spacing(14).build()
}

/// Adding controls one under another, each with a title that has `_` before its mnemonic.
pub trait Fields: IsA<gtk::Grid> {
    fn add_field(&self, control: &impl IsA<gtk::Widget>, title: &str) {
        self.add_field_holding(control, control, title);
    }

    /// `cell` stands beside the title, and the `control` inside it takes the focus.
    fn add_field_holding(
        &self,
        cell: &impl IsA<gtk::Widget>,
        control: &impl IsA<gtk::Widget>,
        title: &str,
    ) {
        let (caption, row) = (caption(title, control), self.next_row());
        cell.set_hexpand(true);
        cell.as_ref().bind_property("visible", &caption, "visible").sync_create().build();
        self.attach(&caption, 0, row, 1, 1);
        self.attach(cell, 1, row, 1, 1);
    }

    /// A remark under the last control.
    fn add_under(&self, widget: &impl IsA<gtk::Widget>) {
        self.attach(widget, 1, self.next_row(), 1, 1);
    }

    /// Something with no title, as wide as the grid.
    fn add_across(&self, widget: &impl IsA<gtk::Widget>) {
        self.attach(widget, 0, self.next_row(), 2, 1);
    }

    fn next_row(&self) -> i32 {
        (0..).take_while(|row| self.child_at(1, *row).is_some()).count() as i32
    }
}

impl Fields for gtk::Grid {}

/// [`Fields`] whose titles are not known beforehand, so that their mnemonics must be picked.
pub struct Labelled {
    pub grid: gtk::Grid,
    mnemonics: Mnemonics,
}

impl Labelled {
    /// `taken` are the mnemonics of the dialog's buttons.
    pub fn new(taken: &str) -> Self {
        Self { grid: fields(), mnemonics: Mnemonics(taken.into()) }
    }

    pub fn add<W: IsA<gtk::Widget>>(&mut self, name: &str, control: W) -> W {
        self.add_in(name, &control, &control);
        control
    }

    /// `control` takes the focus, and `cell` is all that stands beside the label.
    pub fn add_in(
        &mut self,
        name: &str,
        control: &impl IsA<gtk::Widget>,
        cell: &impl IsA<gtk::Widget>,
    ) {
        self.grid.add_field_holding(cell, control, &self.mnemonics.mark(name));
    }
}

/// The place for a `child` that is to fill `overlay`, which would otherwise make it as tall as its
/// text is at the least width.
pub fn all_of_overlay(overlay: &gtk::Overlay, child: &gtk::Widget) -> gtk::gdk::Rectangle {
    let width = child.measure(gtk::Orientation::Horizontal, -1).0.max(overlay.width());
    let height = child.measure(gtk::Orientation::Vertical, width).0.max(overlay.height());
    gtk::gdk::Rectangle::new(0, 0, width, height)
}
