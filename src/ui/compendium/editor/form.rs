//! The widgets of the form. A folded group is built when it is first opened.

use std::collections::{HashMap, HashSet};

use relm4::Sender;
use relm4::gtk::{self, prelude::*};
use serde_json::Value;
use tr::tr;

use super::control::Control;
use super::layout::Part;
use super::written::{self, Path};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{
    FieldError, Fields, Named, clipped, column, drop_down, entry, fields, plain_button, text_box,
};

#[derive(Clone, Debug)]
pub enum Change {
    Set(Path, Value),
    /// Adds an item to the list at that path.
    Append(Path),
    Remove(Path, usize),
    /// A group, by the name that tells it from the others, was opened or folded.
    Unfold(String, bool),
}

pub struct Form<M> {
    input: Sender<M>,
    /// The names of the groups that are open.
    pub unfolded: HashSet<String>,
    /// Groups that are yet to be built, by name: their box, their path and their parts.
    waiting: HashMap<String, (gtk::Box, Path, Vec<Part>)>,
    /// By path, each field that has been built, and each list's button that adds to it.
    pub controls: HashMap<Path, (gtk::Widget, Option<FieldError>)>,
}

impl<M: From<Change> + Clone + 'static> Form<M> {
    pub fn new(input: &Sender<M>) -> Self {
        let (unfolded, waiting, controls) = Default::default();
        Self { input: input.clone(), unfolded, waiting, controls }
    }

    pub fn rebuild(&mut self, page: &gtk::Box, parts: &[Part], entry: &Value) {
        crate::ui::widgets::clear(page);
        self.waiting.clear();
        self.controls.clear();
        self.fill(page, "", parts, entry);
    }

    pub fn unfold(&mut self, name: String, is_open: bool, entry: &Value) {
        if let Some((inside, path, parts)) = self.waiting.remove(&name) {
            self.fill(&inside, &path, &parts, entry);
        }
        _ = if is_open { self.unfolded.insert(name) } else { self.unfolded.remove(&name) };
    }

    fn fill(&mut self, page: &gtk::Box, path: &str, parts: &[Part], entry: &Value) {
        for part in parts {
            match part {
                Part::Field { key, title, control } => {
                    let grid = page.last_child().and_downcast::<gtk::Grid>().unwrap_or_else(|| {
                        let grid = fields();
                        page.append(&grid);
                        grid
                    });
                    self.add_field(&grid, written::join(path, key), title, control, entry);
                }
                Part::Group { key, title, parts } => {
                    let (name, own) = (format!("{path}/{title}"), written::join(path, key));
                    let is_used = is_used(parts, &own, entry);
                    page.append(&self.group(name, title, is_used, (own, parts), entry));
                }
                Part::List { key, title, add, parts } => {
                    self.add_list(page, written::join(path, key), (title, add), parts, entry)
                }
            }
        }
    }

    fn add_list(
        &mut self,
        page: &gtk::Box,
        path: Path,
        (title, add): (&str, &str),
        parts: &[Part],
        entry: &Value,
    ) {
        for (at, item) in written::get(entry, &path).as_array().into_iter().flatten().enumerate() {
            let own = format!("{path}[{at}]");
            let name = ["name", "spell", "dice"].iter().find_map(|key| item[key].as_str());
            let title = name
                .map_or_else(|| title.into(), |name| format!("{title}: {}", text::name(name, 40)));
            let group = self.group(own.clone(), &title, true, (own, parts), entry);
            let remove = plain_button(&tr!("Remove"));
            remove.set_spoken(&tr!("Remove {title}", title));
            remove.set_halign(gtk::Align::End);
            remove.connect_clicked(send(&self.input, Change::Remove(path.clone(), at).into()));
            group.child().and_downcast::<gtk::Box>().inspect(|inside| inside.append(&remove));
            page.append(&group);
        }
        let button = plain_button(add);
        button.set_halign(gtk::Align::Start);
        button.set_css_classes(&["flat", "quiet"]);
        button.connect_clicked(send(&self.input, Change::Append(path.clone()).into()));
        page.append(&button);
        self.controls.insert(path, (button.upcast(), None));
    }

    /// Its title is in bold if it `is_used`.
    fn group(
        &mut self,
        name: String,
        title: &str,
        is_used: bool,
        (path, parts): (Path, &[Part]),
        entry: &Value,
    ) -> gtk::Expander {
        let (around, inside) = (column(8, &["form-group"]), column(8, &[]));
        around.append(&inside);
        let is_open = self.unfolded.contains(&name);
        let heading = clipped(title, if is_used { &["heading"] } else { &[] });
        let group = gtk::Expander::builder()
            .label_widget(&heading)
            .child(&around)
            .expanded(is_open)
            .build();
        group.set_spoken(title);
        match is_open {
            true => self.fill(&inside, &path, parts, entry),
            false => drop(self.waiting.insert(name.clone(), (inside, path, parts.into()))),
        }
        let input = self.input.clone();
        group.connect_expanded_notify(move |group| {
            input.emit(Change::Unfold(name.clone(), group.is_expanded()).into())
        });
        group
    }

    fn add_field(
        &mut self,
        grid: &gtk::Grid,
        path: Path,
        title: &str,
        control: &Control,
        entry: &Value,
    ) {
        let (input, own) = (self.input.clone(), path.clone());
        let set = move |value: Value| input.emit(Change::Set(own.clone(), value).into());
        let (cell, focus) = widgets_for(control.clone(), title, written::get(entry, &path), set);
        grid.add_field_holding(&cell, &focus, &text::name(title, 24).replace('_', "__"));
        let error = FieldError::new(&focus, "");
        grid.add_under(&error.label);
        self.controls.insert(path, (focus, Some(error)));
    }
}

fn is_used(parts: &[Part], path: &str, entry: &Value) -> bool {
    let has = |key: &str| !written::get(entry, &written::join(path, key)).is_null();
    parts.iter().any(|part| match part {
        Part::Field { key, .. } => has(key),
        Part::List { key, .. } => has(key),
        Part::Group { key, parts, .. } => is_used(parts, &written::join(path, key), entry),
    })
}

/// What stands beside the title, and the widget in it that takes the focus.
fn widgets_for(
    control: Control,
    title: &str,
    value: &Value,
    set: impl Fn(Value) + 'static,
) -> (gtk::Widget, gtk::Widget) {
    let shown = text::lines(&control.shown(value)).into_owned();
    let widget: gtk::Widget = match &control {
        Control::Lines => {
            let (view, frame) = text_box(&shown, 72);
            view.buffer().connect_changed(move |buffer| {
                set(control.read(&crate::ui::widgets::written(buffer)))
            });
            return (frame.upcast(), view.upcast());
        }
        Control::Check => {
            let check = gtk::CheckButton::builder().active(value == true).build();
            check.connect_toggled(move |check| set(check.is_active().then_some(true).into()));
            check.upcast()
        }
        Control::Choice(none, options) => {
            let mut options = options.clone();
            // What the entry has stays on offer, though the form would not have suggested it.
            if !shown.is_empty()
                && !text::same_ignoring_case(&shown, none)
                && options.iter().all(|(key, _)| *key != shown)
            {
                options.push((shown.as_str().into(), text::capitalised(&shown)));
            }
            let at = options.iter().position(|(key, _)| *key == shown).map_or(0, |at| at + 1);
            let list = drop_down(
                title,
                [none].into_iter().chain(options.iter().map(|(_, name)| name)),
                at,
            );
            list.connect_selected_notify(move |list| {
                let picked = list.selected().checked_sub(1).and_then(|at| options.get(at as usize));
                set(picked.map(|(key, _)| key.as_str()).into())
            });
            list.upcast()
        }
        Control::Text(example)
        | Control::Number(example)
        | Control::Name(example, _)
        | Control::Names(example, _)
        | Control::Numbers(example, _)
        | Control::ByLevel(example, _) => {
            let field = entry(&shown, example);
            field.connect_changed(move |field| set(control.read(&field.text())));
            field.upcast()
        }
    };
    (widget.clone(), widget)
}
