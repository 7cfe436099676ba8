//! The scrolling rows of the list.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::list::{Input, Output};
use super::list_model::Characters;
use crate::text::{self, NAME_LIMIT};
use crate::ui::actions::CharacterAction;
use crate::ui::send;
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, FocusGate, Named, Portraits, children, on_keys,
};

pub struct Rows {
    /// Giving this the focus gives it to the selected row.
    pub widget: FocusGate,
    view: gtk::ListView,
}

impl Rows {
    pub fn new(
        selection: &gtk::SingleSelection,
        portraits: Portraits,
        input: &Sender<Input>,
    ) -> Self {
        let view = gtk::ListView::new(Some(selection.clone()), Some(factory(portraits)));
        view.add_css_class("navigation-sidebar");
        view.set_spoken("Characters");
        let edit = send(input, Input::Tell(Output::Act(CharacterAction::Edit)));
        view.connect_activate(move |view, position| {
            // Ctrl and an arrow moves the focus away from the selection.
            view.model().map(|selection| selection.select_item(position, true));
            edit(view);
        });
        let show_sheet = send(input, Input::Tell(Output::Act(CharacterAction::ShowSheet)));
        on_keys(&view, "Right", show_sheet).set_propagation_phase(gtk::PropagationPhase::Capture);
        let (click, clicked) =
            (gtk::GestureClick::new(), send(input, Input::Tell(Output::Clicked)));
        click.connect_released(move |click, _, _, _| clicked(click));
        view.add_controller(click);

        let scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .vexpand(true)
            .child(&view)
            .build();
        let entered = view.clone();
        Self { widget: FocusGate::new(&scroller, move || focus_selected(&entered)), view }
    }

    pub fn reveal_selected(&self) {
        reveal_selected(&self.view);
    }
}

fn reveal_selected(view: &gtk::ListView) {
    let selection = view.model().and_downcast::<gtk::SingleSelection>();
    if let Some(selection) = selection.filter(|selection| selection.selected_item().is_some()) {
        let _ =
            view.activate_action("list.scroll-to-item", Some(&selection.selected().to_variant()));
    }
}

/// GTK 4.8 has no call for this, but scrolling to a row makes sure that its widget exists.
fn focus_selected(view: &gtk::ListView) -> bool {
    reveal_selected(view);
    children(view)
        .find(|row| row.state_flags().contains(gtk::StateFlags::SELECTED))
        .is_some_and(|row| row.grab_focus())
}

fn factory(portraits: Portraits) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| {
        if let Some(item) = item.downcast_ref::<gtk::ListItem>() {
            item.set_child(Some(&build()));
        }
    });
    factory.connect_bind(move |_, item| {
        item.downcast_ref().and_then(|item| bind(item, &portraits));
    });
    factory
}

/// An inscription, unlike a label, has a size without laying out its text.
fn line(class: &str) -> gtk::Inscription {
    let line = gtk::Inscription::builder()
        .text_overflow(gtk::InscriptionOverflow::EllipsizeEnd)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .hexpand(true)
        .vexpand(true)
        .build();
    line.add_css_class(class);
    line
}

fn build() -> gtk::Grid {
    let row = gtk::Grid::builder()
        .column_spacing(12)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .vexpand(false)
        .build();
    row.attach(&Avatar::new(AvatarSize::Small), 0, 0, 1, 2);
    row.attach(&line("name"), 1, 0, 1, 1);
    row.attach(&line("dim-label"), 1, 1, 1, 1);
    row
}

fn bind(item: &gtk::ListItem, portraits: &Portraits) -> Option<()> {
    let character = Characters::inside(item.item())?;
    let row = item.child().and_downcast::<gtk::Grid>()?;
    let shown = |words: &str| text::name(words, NAME_LIMIT);
    let (name, calling) = (shown(&character.name), shown(&character.calling()));
    row.child_at(0, 0).and_downcast::<Avatar>()?.show_face(Face::of(&character), portraits);
    row.child_at(1, 0).and_downcast::<gtk::Inscription>()?.set_text(Some(&name));
    row.child_at(1, 1).and_downcast::<gtk::Inscription>()?.set_text(Some(&calling));
    row.parent()?.set_spoken(format!("{name}, {calling}").trim_end_matches(", "));
    Some(())
}
