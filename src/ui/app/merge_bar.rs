//! The bar that stays up while a copy of the roster waits to be merged, or a conflict to be settled.

use relm4::gtk::{self, pango, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender};

use crate::library::session::{Contents, Intent, View};
use crate::library::{CopyOrigin, OtherCopy};
use crate::text::{self, quoted};
use crate::ui::actions::{Action, RostersAction};
use crate::ui::send;
use crate::ui::widgets::{announce, button, paragraph};

#[derive(Default)]
pub struct MergeBar {
    view: Option<View>,
    /// The first is the one on offer.
    copies: Vec<OtherCopy>,
    heading: String,
    /// Empty while there is nothing to say.
    details: String,
}

#[derive(Clone, Debug)]
pub enum Input {
    /// The roster, and its copies that wait.
    Show(View, Vec<OtherCopy>),
    Merge,
    Decline,
}

#[relm4::component(pub)]
impl Component for MergeBar {
    type Init = ();
    type Input = Input;
    type Output = Intent;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 4,
            add_css_class: "notice-bar",
            #[watch]
            set_visible: !model.details.is_empty(),

            gtk::Box {
                set_spacing: 6,

                append = &paragraph("", &["heading"]) -> gtk::Label {
                    set_hexpand: true,
                    #[watch]
                    set_label: &model.heading,
                },
                append = &bar_button("_Don’t Merge") -> gtk::Button {
                    #[watch]
                    set_visible: !model.copies.is_empty(),
                    connect_clicked: send(sender.input_sender(), Input::Decline),
                },
                append = &bar_button("_Merge") -> gtk::Button {
                    add_css_class: "suggested-action",
                    #[watch]
                    set_visible: !model.copies.is_empty(),
                    connect_clicked: send(sender.input_sender(), Input::Merge),
                },
                append = &bar_button("Co_mpare…") -> gtk::Button {
                    add_css_class: "suggested-action",
                    set_action_name: Some(&Action::Rosters(RostersAction::Conflicts).name()),
                    #[watch]
                    set_visible: model.copies.is_empty(),
                },
            },
            append = &paragraph("", &[]) -> gtk::Label {
                set_lines: 4,
                set_width_chars: 3,
                set_ellipsize: pango::EllipsizeMode::Middle,
                #[watch]
                set_label: &model.details,
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let output = sender.output_sender();
        match (input, self.copies.first().cloned()) {
            (Input::Merge, Some(copy)) => output.emit(Intent::Merge(copy.path)),
            (Input::Decline, Some(copy)) => output.emit(Intent::DeclineMerge(copy)),
            (Input::Merge | Input::Decline, None) => {}
            (Input::Show(view, copies), _)
                if copies == self.copies
                    && self.view.as_ref().is_some_and(|known| known.is(&view)) => {}
            (Input::Show(view, copies), _) => {
                let (heading, details) = describe(&view, &copies).unwrap_or_default();
                if !details.is_empty() && details != self.details {
                    announce(root, &format!("{details} Alt+M deals with it"));
                }
                *self = Self { view: Some(view), copies, heading, details };
            }
        }
    }
}

fn describe(view: &View, copies: &[OtherCopy]) -> Option<(String, String)> {
    let Contents::Open(catalogue) = &view.contents else { return None };
    if let Some(copy) = copies.first() {
        let heading = match copy.origin {
            CopyOrigin::SyncConflict => "Conflict Copy",
            CopyOrigin::NewerState { .. } => "Newer Work Is Missing",
        };
        let place =
            if copies.len() > 1 { format!(" (1 of {})", copies.len()) } else { String::new() };
        return Some((format!("{heading}{place}"), copy.describe(&view.name)));
    }
    let mut conflicts = catalogue.roster().conflicts();
    let (first, _) = conflicts.next()?;
    let which = match conflicts.count() {
        0 => format!("A field of {} was", quoted(&first.name)),
        more => format!("{} were", text::count(more + 1, "field")),
    };
    Some((
        "Changed Two Ways".into(),
        format!("{which} changed in two places. Both values are kept until you pick."),
    ))
}

/// The button goes when it has been clicked, and must not take the focus with it.
fn bar_button(label: &str) -> gtk::Button {
    let button = button(label);
    button.set_valign(gtk::Align::Center);
    button.set_focus_on_click(false);
    button
}
