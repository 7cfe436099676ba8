//! The form for an entry of one's own, beside the card that it makes.

mod control;
mod form;
mod layout;
mod mechanics;
mod written;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use serde_json::{Value, json};
use smol_str::SmolStr;
use tr::tr;

use self::form::{Change, Form};
use self::layout::Layout;
use super::card::card_sketch;
use crate::library::{Error, Library};
use crate::rules::RulesetError;
use crate::rules::compendium::{Compendium, CompendiumEntry, kind};
use crate::text;
use crate::ui::compat::SplitView;
use crate::ui::widgets::{FieldError, Fields, Named, Rendered, column, drop_down, fields, on_keys};
use crate::ui::{dialogs, send};
use crate::wording::compendium::{describe, field_problem, kind_name};

/// A window has this style class from its first edit.
const EDITED: &str = "edited";

pub struct EditorRequest {
    pub library: Library,
    pub compendium: Arc<Compendium>,
    /// With none, the form starts from nothing.
    pub entry: Option<CompendiumEntry>,
    pub is_copy: bool,
}

pub struct Editor {
    library: Library,
    compendium: Arc<Compendium>,
    kind: SmolStr,
    /// Of the entry that is being changed, if it is not a new one.
    id: Option<SmolStr>,
    written: Value,
    form: Form<Input>,
    split: SplitView,
}

#[derive(Clone, Debug)]
pub enum Input {
    Change(Change),
    Kind(u32),
    Preview(bool),
    Save,
}

impl From<Change> for Input {
    fn from(change: Change) -> Self {
        Self::Change(change)
    }
}

#[relm4::component(pub)]
impl Component for Editor {
    type Init = EditorRequest;
    type Input = Input;
    /// The saved entry's id and name.
    type Output = (SmolStr, SmolStr);
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(940) -> adw::Window {
            set_title: Some(&title),
            set_resizable: true,
            set_default_height: 620,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                append: &header,
                append: problem = &FieldError::new(&column(0, &[]), "").label -> gtk::Label {
                    set_selectable: true,
                    add_css_class: "save-bar",
                },
                append: model.split.widget(),
                #[name = "previewing"]
                gtk::ToggleButton {
                    set_label: &tr!("Show the Card"),
                    set_visible: false,
                    set_css_classes: &["flat"],
                    connect_toggled[input] => move |button| input.emit(Input::Preview(button.is_active())),
                },
            },
        },
        body = column(8, &["dialog-body"]) -> gtk::Box {
            append = &fields() -> gtk::Grid {
                set_visible: is_new,
                add_field[&tr!("_Kind")] = &drop_down(&tr!("Kind"), model.compendium.kinds().map(|kind| kind_name(kind, &model.compendium.rules)), 0) -> gtk::DropDown {
                    connect_selected_notify[input] => move |list| input.emit(Input::Kind(list.selected())),
                },
            },
            append: page = &column(8, &[]) -> gtk::Box {},
        },
        preview = adw::Bin { add_css_class: "dialog-body" },
    }

    fn init(
        request: EditorRequest,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let EditorRequest { library, compendium, entry, is_copy } = request;
        let (input, is_new) = (sender.input_sender(), entry.is_none());
        let title = match &entry {
            Some(entry) if is_copy => tr!("Duplicate {name}", name = text::name(&entry.name, 40)),
            Some(entry) => tr!("Edit {name}", name = text::name(&entry.name, 40)),
            None => tr!("New Entry"),
        };
        let kind: SmolStr = entry.as_ref().map_or(kind::SPELL, CompendiumEntry::kind).into();
        let id = entry.as_ref().filter(|_| !is_copy).map(|entry| entry.id.clone());
        let written = match entry {
            Some(entry) if is_copy => {
                let name = tr!("{name} (Copy)", name = entry.name).into();
                CompendiumEntry { name, ..entry.to_duplicate(&compendium.rules) }.written()
            }
            Some(entry) => entry.written(),
            None => blank(&kind),
        };
        let (header, accept) = dialogs::deciding_header(&root, &tr!("_Save"));
        accept.connect_clicked(send(input, Input::Save));
        on_keys(&root, "<Control>Return|<Control>s", send(input, Input::Save))
            .set_propagation_phase(gtk::PropagationPhase::Capture);
        let window = root.downgrade();
        dialogs::confirm_discarding(&root, move || {
            window.upgrade().is_some_and(|it| it.has_css_class(EDITED))
        });
        let [side, main] = [tr!("Form"), tr!("Card")].map(|name| scroller(&name));
        let (form, split) = (Form::new(input), SplitView::new(&side, &main));
        let mut model = Self { library, compendium, kind, id, written, form, split };
        let widgets = view_output!();
        side.set_child(Some(
            &gtk::Viewport::builder().scroll_to_focus(true).child(&widgets.body).build(),
        ));
        main.set_child(Some(&widgets.preview));
        let previewing = widgets.previewing.clone();
        model.split.connect_narrow(move |narrow| previewing.set_visible(narrow));
        if model.kind == kind::SPELL {
            model.form.unfolded.insert("actions[0]".into());
        }
        model.rebuild(&widgets, "name");
        model.show(&widgets);
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        window: &adw::Window,
    ) {
        match message {
            Input::Change(Change::Unfold(name, is_open)) => {
                self.form.unfold(name, is_open, &self.written);
                return self.show(widgets);
            }
            Input::Preview(true) => return self.split.show_main(),
            Input::Preview(false) => return self.split.show_side(),
            Input::Save => return self.save(widgets, &sender, window),
            Input::Change(Change::Set(path, value)) => {
                *written::get_mut(&mut self.written, &path) = value
            }
            Input::Change(Change::Append(path)) => {
                let count = written::get(&self.written, &path).as_array().map_or(0, Vec::len);
                let item = format!("{path}[{count}]");
                *written::get_mut(&mut self.written, &item) = json!({});
                self.form.unfolded.insert(item.clone());
                self.rebuild(widgets, &item);
            }
            Input::Change(Change::Remove(path, at)) => {
                let items = written::get_mut(&mut self.written, &path).as_array_mut();
                items.filter(|items| at < items.len()).map(|items| items.remove(at));
                self.form.unfolded.retain(|name| !name.starts_with(&format!("{path}[")));
                self.rebuild(widgets, &path);
            }
            Input::Kind(at) => {
                self.kind = self.compendium.kinds().nth(at as usize).unwrap_or(kind::SPELL).into();
                let mut new = blank(&self.kind);
                for key in ["name", "note", "text"] {
                    new[key] = self.written[key].take();
                }
                self.written = new;
                self.form.rebuild(
                    &widgets.page,
                    &Layout(&self.compendium).of(&self.kind),
                    &self.written,
                );
                return self.show(widgets);
            }
        }
        window.add_css_class(EDITED);
        widgets.problem.set_visible(false);
        self.show(widgets);
    }
}

impl Editor {
    /// `focus` is the path of a field or a list, or of an item whose first field is wanted.
    fn rebuild(&mut self, widgets: &EditorWidgets, focus: &str) {
        self.form.rebuild(&widgets.page, &Layout(&self.compendium).of(&self.kind), &self.written);
        let firsts =
            ["", "name", "dice", "to", "spell", "count"].map(|key| written::join(focus, key));
        let control = firsts.iter().find_map(|path| self.form.controls.get(path));
        control.inspect(|(control, _)| crate::ui::widgets::refocus(control));
    }

    fn entry(&self) -> Result<CompendiumEntry, RulesetError> {
        let mut entry = CompendiumEntry::read(&written::filled(&self.written))?;
        let pack = Library::personal_pack_id(&self.compendium.rules);
        entry.id = format!("{pack}/{}/", self.kind).into();
        let personal = self.compendium.packs.iter().find(|one| one.id == pack);
        entry.check(&self.compendium.rules, personal.map(|pack| &**pack))?;
        Ok(entry)
    }

    /// Shows the card, or else marks the field that is wrong and leaves the card as it was.
    fn show(&self, widgets: &EditorWidgets) {
        self.form.controls.values().flat_map(|(_, error)| error).for_each(|error| error.show(None));
        match self.entry() {
            Ok(entry) => {
                let mut card = describe(&entry, &self.compendium);
                card.source = tr!("Your own pack");
                // It is only a picture of the card, so its dice and links do nothing.
                let picture = card_sketch(&card, &self.kind, false, |_, _| ()).fixed(
                    (),
                    |card: &gtk::Widget, ()| {
                        card.set_can_target(false);
                        card.set_can_focus(false);
                    },
                );
                let card = Rendered::new(picture, None, &relm4::channel().0).widget;
                widgets.preview.set_child(Some(&card));
            }
            Err(error) => drop(self.mark(&error)),
        }
    }

    /// The field at the error's place, if that has been built.
    fn mark(&self, error: &RulesetError) -> Option<&gtk::Widget> {
        let mut places = std::iter::successors(Some(error.path.as_str()), |path| {
            Some(&path[..path.rfind(['.', '['])?])
        });
        let (control, field) = places.find_map(|path| self.form.controls.get(path))?;
        field.as_ref()?.show(Some(&field_problem(&error.problem)));
        Some(control)
    }

    fn save(&self, widgets: &EditorWidgets, sender: &ComponentSender<Self>, window: &adw::Window) {
        let rules = &self.compendium.rules;
        let saved = self.entry().map_err(Error::BadEntry).and_then(|entry| {
            let (name, id) = (entry.name.clone(), self.id.clone().unwrap_or_default());
            let pack = crate::wording::exchange::own_pack_name(rules);
            let entry = CompendiumEntry { id, like: None, automated: None, ..entry };
            // Enter may have been pressed twice.
            let save = || self.library.save_personal_entry(rules, &pack, &self.kind, entry);
            Ok(window.is_visible().then(save).transpose()?.map(|id| (id, name)))
        });
        match saved {
            Ok(saved) => {
                window.destroy();
                saved.into_iter().for_each(|saved| sender.output_sender().emit(saved));
            }
            Err(why) => {
                widgets.previewing.set_active(false);
                let field = if let Error::BadEntry(error) = &why { self.mark(error) } else { None };
                if !field.is_some_and(|field| field.is_mapped() && field.grab_focus()) {
                    widgets.problem.set_label(&text::line(&why.to_string()));
                    widgets.problem.set_visible(true);
                    widgets.problem.grab_focus();
                    widgets.problem.select_region(0, 0);
                }
            }
        }
    }
}

fn blank(entry_kind: &str) -> Value {
    match entry_kind {
        kind::SPELL => json!({ "spell": { "level": 1 }, "actions": [{}] }),
        kind::MONSTER => json!({ "monster": {} }),
        _ => json!({}),
    }
}

fn scroller(name: &str) -> gtk::ScrolledWindow {
    let scroller = gtk::ScrolledWindow::builder()
        .hscrollbar_policy(gtk::PolicyType::Automatic)
        .min_content_width(350)
        .hexpand(true)
        .vexpand(true)
        .build();
    scroller.set_spoken(name);
    scroller
}
