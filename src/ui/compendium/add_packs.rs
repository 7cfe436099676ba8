//! The preview of what some files would bring into the compendium, and the button that adds them.

use std::path::PathBuf;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use crate::library::{Error, Incoming, Library};
use crate::text::{self, quoted};
use crate::ui::widgets::{
    Fields, Named, Report, Work, clear, column, drop_down, fields, label, paragraph, readable, row,
};
use crate::ui::{dialogs, send};
use crate::wording::compendium::preview;

pub struct AddPacksDialog {
    library: Library,
    paths: Vec<PathBuf>,
    /// The ids of those in the drop-down, after its first option.
    rulesets: Vec<SmolStr>,
    /// Those of the files that can be added.
    ready: Vec<Incoming>,
    work: Work,
    accept: gtk::Button,
}

#[derive(Clone, Debug)]
pub enum Input {
    /// With the place of a ruleset in the drop-down.
    Read(u32),
    Add,
}

#[derive(Debug)]
pub struct Added {
    pub words: String,
    /// The id of an entry that came in.
    pub first: Option<SmolStr>,
    pub rulesets: Vec<SmolStr>,
}

#[derive(Debug)]
pub enum Done {
    Read(Vec<Result<Incoming, Error>>),
    Added(Result<(), Error>),
}

#[relm4::component(pub)]
impl Component for AddPacksDialog {
    type Init = (Library, Vec<PathBuf>);
    type Input = Input;
    type Output = Added;
    type CommandOutput = Report<Done>;

    view! {
        #[root]
        dialogs::frame(500) -> adw::Window {
            set_title: Some(&tr!("Add a Pack" | "Add Packs" % model.paths.len())),
            set_resizable: true,
            set_default_height: 480,
        },
        body = column(14, &["dialog-body"]) -> gtk::Box {
            append = &fields() -> gtk::Grid {
                add_field[&tr!("_For")] = &drop_down(&tr!("For"), names, 0) -> gtk::DropDown {
                    connect_selected_notify[input] => move |list| input.emit(Input::Read(list.selected())),
                },
            },
            append: &model.work.bar,
            append: files = &column(14, &[]) -> gtk::Box {},
        }
    }

    fn init(
        (library, paths): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, all) = (sender.input_sender(), library.rulesets());
        let names = [tr!("The rulesets that fit")]
            .into_iter()
            .chain(all.iter().map(|one| one.name.clone()));
        let rulesets = all.iter().map(|one| one.id.clone()).collect();
        let (header, accept) = dialogs::deciding_header(&root, &tr!("_Add"));
        accept.connect_clicked(send(input, Input::Add));
        let model = Self { library, paths, rulesets, ready: Vec::new(), work: Work::new(), accept };
        let widgets = view_output!();
        dialogs::fill(&root, &header, &widgets.body);
        input.emit(Input::Read(0));
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let library = self.library.clone();
        match message {
            Input::Read(at) => {
                let ruleset =
                    at.checked_sub(1).and_then(|at| self.rulesets.get(at as usize)).cloned();
                let paths = self.paths.clone();
                self.work.start(&tr!("Reading…"), &sender, move |progress| {
                    let read = |(at, path): (usize, &PathBuf)| {
                        let of_all = |done: f64| progress((at as f64 + done) / paths.len() as f64);
                        library.read_pack(path, ruleset.as_deref(), &of_all)
                    };
                    Done::Read(paths.iter().enumerate().map(read).collect())
                });
            }
            Input::Add if self.work.is_running() || self.ready.is_empty() => return,
            Input::Add => {
                // The write cannot be stopped half-way, so neither can the dialog.
                window.set_sensitive(false);
                let ready = self.ready.clone();
                self.work.start(&tr!("Saving…"), &sender, move |_| {
                    Done::Added(library.add_packs(&ready))
                });
            }
        }
        self.accept.set_sensitive(false);
    }

    fn update_cmd_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        report: Report<Done>,
        sender: ComponentSender<Self>,
        window: &adw::Window,
    ) {
        match self.work.take(report) {
            None => return,
            Some(Done::Read(all)) => {
                clear(&widgets.files);
                all.iter()
                    .for_each(|one| widgets.files.append(&one.as_ref().map_or_else(refusal, card)));
                self.ready = all.into_iter().flatten().collect();
            }
            Some(Done::Added(Ok(()))) => {
                window.close();
                return sender.output_sender().emit(self.added());
            }
            Some(Done::Added(Err(why))) => widgets.files.prepend(&refusal(&why)),
        }
        window.set_sensitive(true);
        self.accept.set_sensitive(!self.ready.is_empty());
        if widgets.body.focus_child().is_none() {
            _ = self.accept.grab_focus()
                || widgets.files.child_focus(gtk::DirectionType::TabForward);
        }
    }
}

impl AddPacksDialog {
    fn added(&self) -> Added {
        let packs = || self.ready.iter().map(|incoming| &incoming.pack);
        let names = text::joined(packs().map(|pack| quoted(&pack.name)), ", ");
        Added {
            words: tr!(
                "Added the pack {names}" | "Added the packs {names}" % self.ready.len(),
                names
            ),
            first: packs().flat_map(|pack| pack.entries()).next().map(|entry| entry.id.clone()),
            rulesets: packs().next().map(|pack| pack.rulesets.clone()).unwrap_or_default(),
        }
    }
}

fn card(incoming: &Incoming) -> gtk::Box {
    let (card, (kinds, notes)) = (readable(6, &["card", "padded"]), preview(incoming));
    let name = text::line(&incoming.pack.name);
    card.append(&paragraph(&name, &["title-4"]));
    for (count, remark) in &kinds {
        let remark = paragraph(remark, &["dim-label"]);
        remark.set_hexpand(true);
        remark.set_xalign(1.0);
        remark.set_justify(gtk::Justification::Right);
        card.append(&row(
            12,
            &[label(&text::name(count, 30), &["heading"]).upcast_ref(), remark.upcast_ref()],
        ));
    }
    let notes: Vec<_> = notes.iter().take(30).map(|note| text::line(note)).collect();
    notes.iter().for_each(|note| card.append(&paragraph(note, &["caption"])));
    let kinds = kinds.iter().map(|(count, remark)| format!("{count}: {remark}").into());
    card.set_spoken(&text::joined([name.clone()].into_iter().chain(kinds).chain(notes), ". "));
    card
}

fn refusal(why: &Error) -> gtk::Box {
    let (card, why) = (readable(0, &["card", "padded"]), why.to_string());
    card.append(&paragraph(&text::line(&why), &["field-error"]));
    card.set_spoken(&text::line(&why));
    card
}
