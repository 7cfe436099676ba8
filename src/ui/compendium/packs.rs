//! The list of packs, with their attributions, and the buttons that export or remove an added one.

use std::path::PathBuf;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use crate::library::{Library, PackSummary};
use crate::text::{self, grouped, joined, quoted};
use crate::ui::compat::{FileRequest, Question, choose_file};
use crate::ui::widgets::{
    Named, announce, button, clear, column, icon_button, paragraph, readable, row,
};
use crate::ui::{dialogs, send};

pub struct PacksDialog {
    library: Library,
}

#[derive(Clone, Debug)]
pub enum Input {
    Add,
    AskWhere(SmolStr),
    Export(SmolStr, PathBuf),
    AskToRemove(SmolStr, String),
    Remove(SmolStr),
}

#[derive(Debug)]
pub enum Output {
    Add,
    Removed,
}

#[derive(Debug)]
pub struct Listing {
    packs: Vec<PackSummary>,
    /// What has just been done, and then what is wrong with each pack that cannot be read.
    remarks: Vec<String>,
}

#[relm4::component(pub)]
impl Component for PacksDialog {
    type Init = Library;
    type Input = Input;
    type Output = Output;
    type CommandOutput = Listing;

    view! {
        #[root]
        dialogs::frame(540) -> adw::Window {
            set_title: Some(&tr!("Packs")),
            set_resizable: true,
            set_default_height: 540,
        },
        header = dialogs::closing_header() -> adw::HeaderBar {
            pack_start: add = &button(&tr!("_Add…")) -> gtk::Button {
                connect_clicked: send(sender.input_sender(), Input::Add),
            },
        },
        body = column(10, &["dialog-body"]) -> gtk::Box {
            gtk::Spinner { set_spinning: true, set_spoken: &tr!("Reading") },
        }
    }

    fn init(
        library: Library,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Self { library };
        let widgets = view_output!();
        dialogs::fill(&root, &widgets.header, &widgets.body);
        model.list_after(&sender, |_| None);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let input = sender.input_sender().clone();
        match message {
            Input::Add => {
                window.close();
                sender.output_sender().emit(Output::Add);
            }
            Input::AskWhere(id) => {
                let name = format!("{}.json", id.replacen("personal-", "my-entries-", 1));
                choose_file(
                    window,
                    &tr!("Export a Pack"),
                    FileRequest::SaveAs(&name),
                    move |path| input.emit(Input::Export(id.clone(), path)),
                );
            }
            Input::Export(id, path) => self.list_after(&sender, move |library| {
                let done = library.export_pack(&id, &path);
                Some(done.map_or_else(
                    |why| why.to_string(),
                    |()| tr!("Exported to {path}.", path = path.display()),
                ))
            }),
            Input::AskToRemove(id, name) => {
                let body = tr!(
                    "Characters keep what they hold from it, and its file is set aside in the data folder."
                );
                Question::new(&tr!("Remove {name}?", name = quoted(&name)), &body, &tr!("_Cancel"))
                    .destructive(&tr!("_Remove"), Input::Remove(id))
                    .ask(window, &input);
            }
            Input::Remove(id) => {
                let output = sender.output_sender().clone();
                self.list_after(&sender, move |library| {
                    let done = library.remove_pack(&id);
                    output.emit(Output::Removed);
                    Some(done.map_or_else(
                        |why| why.to_string(),
                        |()| tr!("Removed the pack {id}.", id = text::quoted(&id)),
                    ))
                })
            }
        }
    }

    fn update_cmd_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        Listing { packs, remarks }: Listing,
        sender: ComponentSender<Self>,
        _: &adw::Window,
    ) {
        widgets.add.grab_focus();
        clear(&widgets.body);
        remarks
            .iter()
            .for_each(|words| widgets.body.append(&paragraph(&text::line(words), &["link-offer"])));
        announce(&widgets.body, &remarks.join(" "));
        let (built_in, added): (Vec<_>, Vec<_>) = packs.iter().partition(|pack| pack.built_in);
        for pack in added.into_iter().chain(built_in) {
            widgets.body.append(&self.card(pack, sender.input_sender()));
        }
    }
}

impl PacksDialog {
    /// Does some work on another thread, and then lists the packs, under whatever it has to say.
    fn list_after(
        &self,
        sender: &ComponentSender<Self>,
        work: impl FnOnce(&Library) -> Option<String> + Send + 'static,
    ) {
        let library = self.library.clone();
        sender.spawn_oneshot_command(move || {
            let mut remarks = Vec::from_iter(work(&library));
            remarks.extend(library.pack_errors().iter().map(ToString::to_string));
            Listing { packs: library.packs(), remarks }
        });
    }

    fn card(&self, pack: &PackSummary, input: &Sender<Input>) -> gtk::Box {
        let rulesets =
            pack.rulesets.iter().take(8).map(|id| self.library.ruleset_or_missing(id).name.clone());
        let count = tr!(
            "{count} entry" | "{count} entries" % pack.entries,
            count = grouped(pack.entries as u64)
        );
        let origin = if pack.built_in { tr!("Built in") } else { String::new() };
        let (name, about) =
            (text::name(&pack.name, 80), joined([count, joined(rulesets, ", "), origin], " · "));
        let words = readable(2, &[]);
        words.set_hexpand(true);
        words.append(&paragraph(&name, &["heading"]));
        words.append(&paragraph(&text::line(&about), &[]));
        if !pack.attribution.is_empty() {
            words.append(&paragraph(&text::line(&pack.attribution), &["caption", "dim-label"]));
        }
        words.set_spoken(&text::line(&joined([&name, &about, &pack.attribution], ". ")));
        let card = row(6, &[words.upcast_ref()]);
        card.set_css_classes(&["card", "padded"]);
        let buttons = [
            (
                "document-save-symbolic",
                tr!("Export {name}", name),
                Input::AskWhere(pack.id.clone()),
            ),
            (
                "user-trash-symbolic",
                tr!("Remove {name}", name),
                Input::AskToRemove(pack.id.clone(), name.clone()),
            ),
        ];
        for (icon, says, message) in buttons.into_iter().filter(|_| !pack.built_in) {
            let button = icon_button(icon, &says);
            button.connect_clicked(send(input, message));
            card.append(&button);
        }
        card
    }
}
