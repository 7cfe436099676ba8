//! An entry's description in a dialog, over whichever page asked for it.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};
use tr::tr;

use super::entry_view::{self, EntryView, Occasion};
use super::link_offer::{link_offer, show_link_offer};
use super::subject::Subject;
use crate::dice::Roll;
use crate::library::Library;
use crate::roster::{Character, CharacterId, PlayAction};
use crate::rules::compendium::Compendium;
use crate::rules::{Entry, Ruleset};
use crate::text;
use crate::ui::widgets::{Named, button, paragraph, row};
use crate::ui::{dialogs, launch, send};

pub struct DescriptionRequest {
    pub library: Library,
    pub ruleset: Arc<Ruleset>,
    pub character: Option<Arc<Character>>,
    pub subject: Subject,
}

pub struct DescriptionDialog {
    request: DescriptionRequest,
    /// Once it has been read.
    compendium: Option<Arc<Compendium>>,
    view: Controller<EntryView>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Edit,
    Link,
    View(Box<entry_view::Output>),
}

#[derive(Clone, Debug)]
pub enum DescriptionOutput {
    Play(CharacterId, PlayAction),
    Rolled(String, Roll),
    Edit(Box<Entry>),
}

#[relm4::component(pub)]
impl Component for DescriptionDialog {
    type Init = DescriptionRequest;
    type Input = Input;
    type Output = DescriptionOutput;
    type CommandOutput = Arc<Compendium>;

    view! {
        #[root]
        dialogs::frame(620) -> adw::Window {
            set_title: Some(&text::name(model.request.subject.name(), 60)),
            set_resizable: true,
            set_default_height: 540,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                append = &dialogs::closing_header() -> adw::HeaderBar {
                    pack_start = &button(&tr!("_Edit…")) -> gtk::Button {
                        set_visible: model.held().is_some(),
                        connect_clicked: send(input, Input::Edit),
                    },
                },
                append: offer = &link_offer(send(input, Input::Link)) -> gtk::Box {},
                append = &paragraph(&own_words, &["own-words"]) -> gtk::Label {
                    set_visible: !own_words.is_empty(),
                },
                append: model.view.widget(),
                #[name = "spinner"]
                gtk::Spinner { set_vexpand: true, set_spinning: true, set_spoken: &tr!("Reading") },
                #[name = "nothing"]
                adw::StatusPage {
                    set_vexpand: true,
                    set_visible: false,
                    set_icon_name: Some("hearthside-compendium-symbolic"),
                    set_title: &tr!("No Description"),
                    set_description: Some(&tr!("No pack has an entry for this. You can write one on the Compendium page.")),
                },
            },
        }
    }

    fn init(
        request: DescriptionRequest,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let view = launch::<EntryView, _>(row(0, &[]).upcast(), input, |output| {
            Input::View(output.into())
        });
        view.emit(entry_view::Input::Character(request.character.clone()));
        view.widget().set_visible(false);
        let (library, ruleset) = (request.library.clone(), request.ruleset.clone());
        let subject = request.subject.clone();
        sender.spawn_oneshot_command(move || match subject {
            Subject::Found(compendium, _) => compendium,
            _ => library.compendium(&ruleset),
        });
        let model = Self { request, compendium: None, view };
        let own_words = model.held().map_or("", |entry| entry.text.trim());
        let base = model.held().filter(|entry| entry.like.is_some());
        let base = base.and_then(|entry| entry.gear(&model.request.ruleset));
        let base =
            base.map(|gear| format!("{}: {}", gear.name, gear.summary())).unwrap_or_default();
        let own_words = text::name(&text::joined([&base, own_words], " · "), 400);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update_cmd_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        compendium: Arc<Compendium>,
        _: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        let entry = self.request.subject.entry_in(&compendium);
        widgets.spinner.set_visible(false);
        widgets.nothing.set_visible(entry.is_none());
        self.view.widget().set_visible(entry.is_some());
        self.held().inspect(|held| show_link_offer(&widgets.offer, held, &compendium));
        let is_found = matches!(self.request.subject, Subject::Found(..));
        let occasion = if is_found { Occasion::Browsing } else { Occasion::OnSheet };
        self.view.emit(entry_view::Input::Show { compendium: compendium.clone(), entry, occasion });
        self.view.emit(entry_view::Input::Focus);
        self.compendium = Some(compendium);
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let answer = match message {
            _ if !window.is_visible() => None,
            Input::Edit => self.held().map(|held| DescriptionOutput::Edit(held.clone().into())),
            Input::Link => self.linked(),
            Input::View(output) => match *output {
                entry_view::Output::Play(whose, action) => {
                    Some(DescriptionOutput::Play(whose, action))
                }
                entry_view::Output::Rolled(what, roll) => {
                    return sender.output_sender().emit(DescriptionOutput::Rolled(what, roll));
                }
                entry_view::Output::Shown(_) | entry_view::Output::Left => None,
            },
        };
        if let Some(answer) = answer {
            window.close();
            sender.output_sender().emit(answer);
        }
    }
}

impl DescriptionDialog {
    fn held(&self) -> Option<&Entry> {
        match &self.request.subject {
            Subject::Held(entry) => Some(entry),
            _ => None,
        }
    }

    fn linked(&self) -> Option<DescriptionOutput> {
        let (held, compendium) = (self.held()?, self.compendium.as_ref()?);
        let linked = compendium.link(held, compendium.link_on_offer(held)?);
        let whose = self.request.character.as_ref()?.id.clone();
        Some(DescriptionOutput::Play(whose, PlayAction::Replace(linked.into())))
    }
}
