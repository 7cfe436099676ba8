//! The widgets that later toolkits deprecate, kept in one place for when our floor rises.

use std::cell::Cell;
use std::path::PathBuf;

use relm4::adw::prelude::*;
use relm4::{Sender, adw, gtk};
use tr::tr;

use super::dialogs;
use super::widgets::{children, name_buttons, on_keys};
use crate::text;

/// A side pane and a main one, shown one at a time when the window is narrow.
#[derive(Clone, Debug)]
pub struct SplitView {
    leaflet: adw::Leaflet,
    side: gtk::Widget,
    main: gtk::Widget,
}

impl SplitView {
    pub fn new(side: &impl IsA<gtk::Widget>, main: &impl IsA<gtk::Widget>) -> Self {
        let leaflet = adw::Leaflet::builder()
            .fold_threshold_policy(adw::FoldThresholdPolicy::Natural)
            .transition_type(adw::LeafletTransitionType::Slide)
            .build();
        // These draw a shadow, which a slide has no use for. Each layout restyles them, and so leads to another.
        children(&leaflet).for_each(|shadow| shadow.set_visible(false));
        leaflet.append(side);
        leaflet.append(&gtk::Separator::new(gtk::Orientation::Vertical)).set_navigatable(false);
        leaflet.append(main);
        Self { leaflet, side: side.clone().upcast(), main: main.clone().upcast() }
    }

    pub fn widget(&self) -> &gtk::Widget {
        self.leaflet.upcast_ref()
    }

    pub fn is_narrow(&self) -> bool {
        self.leaflet.is_folded()
    }

    pub fn connect_narrow(&self, changed: impl Fn(bool) + 'static) {
        self.leaflet.connect_folded_notify(move |leaflet| changed(leaflet.is_folded()));
    }

    /// Puts the side pane away in a wide window too, until it is shown again.
    pub fn fold_side(&self) {
        self.leaflet.set_visible_child(&self.main);
        self.leaflet.set_can_unfold(false);
    }

    pub fn show_side(&self) {
        self.leaflet.set_can_unfold(true);
        self.leaflet.set_visible_child(&self.side);
    }

    pub fn show_main(&self) {
        self.leaflet.set_visible_child(&self.main);
    }

    pub fn shows_only_main(&self) -> bool {
        self.is_narrow() && self.leaflet.visible_child().as_ref() == Some(&self.main)
    }
}

/// The switcher for the header bar, and the bar that takes over when that does not fit.
pub fn page_switchers(pages: &adw::ViewStack, title: &str) -> (gtk::Widget, gtk::Widget) {
    hide_other_pages(pages);
    let top = adw::ViewSwitcherTitle::builder().title(title).build();
    let bottom = adw::ViewSwitcherBar::new();
    let bar = bottom.clone();
    top.connect_title_visible_notify(move |top| {
        // This comes in the middle of a layout, when the bar has been given no height to appear in.
        let (top, bar) = (top.clone(), bar.clone());
        gtk::glib::idle_add_local_once(move || bar.set_reveal(top.is_title_visible()));
    });
    // Between them they hold nine buttons, which are built as soon as they know the pages.
    let (late_top, late_bar, pages) = (top.clone(), bottom.clone(), pages.clone());
    super::widgets::after_first_frame(&top, move || {
        late_top.set_stack(Some(&pages));
        late_bar.set_stack(Some(&pages));
        late_top.root().inspect(super::widgets::restyle_at_next_frame);
        let (top, bar) = (late_top.clone(), late_bar);
        super::widgets::after_first_frame(&late_top, move || {
            bar.set_reveal(top.is_title_visible())
        });
    });
    (top.upcast(), bottom.upcast())
}

/// A newer libadwaita shows each page to screen readers as a panel of its own. One whose widget is
/// hidden would hold the next page's widget, so that everything there was found twice.
fn hide_other_pages(pages: &adw::ViewStack) {
    let hide = |pages: &adw::ViewStack| {
        for child in children(pages) {
            if let Some(panel) = pages.page(&child).dynamic_cast_ref::<gtk::Accessible>() {
                let is_hidden = pages.visible_child().as_ref() != Some(&child);
                panel.update_state(&[gtk::accessible::State::Hidden(is_hidden)]);
            }
        }
    };
    pages.connect_map(hide);
    pages.connect_visible_child_notify(hide);
}

/// Ctrl+Shift+M copies a character. Where it does not, as in a dialog, libadwaita 1.7 and later
/// would take it to open a preview for developers.
pub fn disable_adaptive_preview() {
    gtk::Window::toplevels().connect_items_changed(|windows, at, _, added| {
        for window in
            (at..at + added).filter_map(|at| windows.item(at).and_downcast::<gtk::Window>())
        {
            on_keys(&window, "<Control><Shift>m", |_| ());
        }
    });
}

/// A message with buttons. The first button is the default and Escape's, and sends nothing.
pub struct Question<M> {
    dialog: adw::MessageDialog,
    answers: Vec<(String, Cell<Option<M>>)>,
}

impl<M: 'static> Question<M> {
    pub fn new(heading: &str, body: &str, dismiss: &str) -> Self {
        let dialog = adw::MessageDialog::new(
            gtk::Window::NONE,
            Some(&text::line(heading)),
            Some(&text::lines(body)),
        );
        dialog.set_title(Some(&text::line(heading)));
        dialog.add_response("close", dismiss);
        dialog.set_default_response(Some("close"));
        Self { dialog, answers: Vec::new() }
    }

    pub fn answer(mut self, label: &str, message: M) -> Self {
        self.dialog.add_response(label, label);
        self.answers.push((label.to_owned(), Cell::new(Some(message))));
        self
    }

    pub fn destructive(self, label: &str, message: M) -> Self {
        let question = self.answer(label, message);
        question.dialog.set_response_appearance(label, adw::ResponseAppearance::Destructive);
        question
    }

    /// Shows this over whatever dialog is open.
    pub fn ask(self, near: &impl IsA<gtk::Widget>, owner: &Sender<M>) {
        let Self { dialog, answers } = self;
        let owner = owner.clone();
        dialog.connect_response(None, move |_, response| {
            if let Some(message) = answers
                .iter()
                .find(|(label, _)| *label == response)
                .and_then(|(_, message)| message.take())
            {
                owner.emit(message);
            }
        });
        name_buttons(dialog.upcast_ref());
        dialog.set_transient_for(dialogs::topmost(near).as_ref());
        dialog.present();
    }
}

pub enum FileRequest<'a> {
    Any,
    Several,
    Folder,
    Picture,
    SaveAs(&'a str),
}

/// Asks for a file, and calls `chosen` unless the user cancels.
pub fn choose_file(
    near: &impl IsA<gtk::Widget>,
    title: &str,
    request: FileRequest,
    chosen: impl Fn(PathBuf) + 'static,
) {
    choose_files(near, title, request, move |paths| paths.into_iter().for_each(&chosen));
}

/// Like [`choose_file`], with all that was chosen at once.
pub fn choose_files(
    near: &impl IsA<gtk::Widget>,
    title: &str,
    request: FileRequest,
    chosen: impl Fn(Vec<PathBuf>) + 'static,
) {
    let action = match request {
        FileRequest::SaveAs(_) => gtk::FileChooserAction::Save,
        FileRequest::Folder => gtk::FileChooserAction::SelectFolder,
        _ => gtk::FileChooserAction::Open,
    };
    let chooser = gtk::FileChooserNative::new(
        Some(title),
        dialogs::topmost(near).as_ref(),
        action,
        None,
        None,
    );
    chooser.set_modal(true);
    match request {
        FileRequest::SaveAs(name) => chooser.set_current_name(name),
        FileRequest::Any | FileRequest::Folder => {}
        FileRequest::Several => chooser.set_select_multiple(true),
        FileRequest::Picture => {
            let filter = gtk::FileFilter::new();
            filter.set_name(Some(&tr!("Pictures")));
            for ending in ["png", "jpg", "jpeg", "webp", "gif"] {
                filter.add_suffix(ending);
            }
            chooser.add_filter(&filter);
        }
    }
    // Nothing else holds a native chooser, so its handler does until it has answered.
    let alive = Cell::new(Some(chooser.clone()));
    chooser.connect_response(move |chooser, response| {
        if response == gtk::ResponseType::Accept {
            chosen(
                chooser
                    .files()
                    .iter::<gtk::gio::File>()
                    .filter_map(|file| file.ok()?.path())
                    .collect(),
            );
        }
        alive.take();
    });
    chooser.show();
}

/// A colour that the style sheet defines, for drawing by hand.
pub fn named_color(widget: &impl IsA<gtk::Widget>, name: &str) -> gtk::gdk::RGBA {
    let style = widget.style_context();
    style.lookup_color(name).unwrap_or_else(|| style.color())
}
