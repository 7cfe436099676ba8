//! The bar that stays up while a copy of the roster waits to be merged, or a conflict to be settled.

use relm4::gtk::{self, pango, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender};
use tr::tr;

use crate::library::session::{Contents, Intent, View};
use crate::library::{CopyOrigin, OtherCopy};
use crate::text::{self, quoted};
use crate::ui::actions::{Action, RostersAction};
use crate::ui::send;
use crate::ui::widgets::{announce, button, paragraph};
use crate::wording;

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
                append = &bar_button(&tr!("_Don’t Merge")) -> gtk::Button {
                    #[watch]
                    set_visible: !model.copies.is_empty(),
                    connect_clicked: send(sender.input_sender(), Input::Decline),
                },
                append = &bar_button(&tr!("_Merge")) -> gtk::Button {
                    add_css_class: "suggested-action",
                    #[watch]
                    set_visible: !model.copies.is_empty(),
                    connect_clicked: send(sender.input_sender(), Input::Merge),
                },
                append = &bar_button(&tr!("Co_mpare…")) -> gtk::Button {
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
                    announce(root, &tr!("{details} Alt+M deals with it", details));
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
            CopyOrigin::SyncConflict => tr!("Conflict Copy"),
            CopyOrigin::NewerState { .. } => tr!("Newer Work Is Missing"),
        };
        let count = copies.len();
        let heading =
            if count > 1 { tr!("{heading} (1 of {count})", heading, count) } else { heading };
        return Some((heading, wording::library::other_copy(copy, &view.name)));
    }
    let mut conflicts = catalogue.roster().conflicts();
    let (first, _) = conflicts.next()?;
    let details = match conflicts.count() + 1 {
        1 => tr!(
            "A field of {name} was changed in two places. Both values are kept until you pick.",
            name = quoted(&first.name)
        ),
        n => tr!(
            "{count} field was changed in two places. Both values are kept until you pick."
                | "{count} fields were changed in two places. Both values are kept until you pick."
                    % n,
            count = text::grouped(n as u64)
        ),
    };
    Some((tr!("Changed Two Ways"), details))
}

/// The button goes when it has been clicked, and must not take the focus with it.
fn bar_button(label: &str) -> gtk::Button {
    let button = button(label);
    button.set_valign(gtk::Align::Center);
    button.set_focus_on_click(false);
    button
}
