//! The drop-downs that narrow the list: the kind of entry, and then what tells that kind apart.

use std::sync::Arc;

use relm4::gtk::{self, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender, Sender};
use smol_str::SmolStr;
use tr::tr;

use crate::rules::compendium::{Compendium, Facet, Filter};
use crate::ui::widgets::{children, drop_down, holds_focus};
use crate::wording::compendium::{facet_name, facet_value, kind_plural};

pub struct Filters {
    compendium: Option<Arc<Compendium>>,
    filter: Filter,
}

#[derive(Clone, Debug)]
pub enum Input {
    Show(Arc<Compendium>),
    Clear,
    Kind(Option<SmolStr>),
    Value(Facet, Option<SmolStr>),
}

#[relm4::component(pub)]
impl Component for Filters {
    type Init = ();
    type Input = Input;
    type Output = Filter;
    type CommandOutput = ();

    view! {
        gtk::Grid {
            set_column_homogeneous: true,
            set_column_spacing: 6,
            set_row_spacing: 6,
            add_css_class: "filters",
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self { compendium: None, filter: Filter::default() };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, grid: &gtk::Grid) {
        let input = sender.input_sender();
        match message {
            Input::Show(compendium) => {
                self.compendium = Some(compendium);
                self.rebuild(grid, input);
            }
            Input::Clear => {
                self.filter = Filter::default();
                self.rebuild(grid, input);
            }
            Input::Kind(kind) => {
                self.filter = Filter { kind, values: Vec::new() };
                // The list of kinds stays, since it has the focus.
                children(grid).skip(1).collect::<Vec<_>>().iter().for_each(|old| grid.remove(old));
                self.add_facets(grid, input);
            }
            Input::Value(facet, value) => {
                self.filter.values.retain(|(own, _)| *own != facet);
                self.filter.values.extend(value.map(|value| (facet, value)));
            }
        }
        sender.output_sender().emit(self.filter.clone());
    }
}

impl Filters {
    fn rebuild(&mut self, grid: &gtk::Grid, input: &Sender<Input>) {
        let Some(compendium) = &self.compendium else { return };
        let had_focus = holds_focus(grid);
        children(grid).collect::<Vec<_>>().iter().for_each(|old| grid.remove(old));
        let kinds = compendium.kinds().filter(|kind| !compendium.of_kind(kind).is_empty());
        let kinds: Vec<(SmolStr, String)> =
            kinds.map(|kind| (kind.into(), kind_plural(kind, &compendium.rules))).collect();
        self.filter.kind.take_if(|kind| kinds.iter().all(|(own, _)| own != kind));
        let names = (tr!("Kind"), tr!("Everything"));
        grid.attach(
            &choice(names, kinds, self.filter.kind.as_ref(), input, Input::Kind),
            0,
            0,
            2,
            1,
        );
        self.add_facets(grid, input);
        _ = had_focus && grid.child_focus(gtk::DirectionType::TabForward);
    }

    /// Leaves out a facet that tells nothing apart, and forgets a value that no entry has now.
    fn add_facets(&mut self, grid: &gtk::Grid, input: &Sender<Input>) {
        let Some(compendium) = &self.compendium else { return };
        let (kind, mut kept) = (self.filter.kind.as_deref(), Vec::new());
        let of_kind =
            || compendium.all().filter(|entry| kind.is_none_or(|kind| kind == entry.kind()));
        let facets = Facet::of_kind(kind).iter().map(|facet| (*facet, facet.options(of_kind())));
        let facets: Vec<_> = facets.filter(|(_, values)| values.len() > 1).collect();
        let last = facets.len() as i32 - 1;
        for (at, (facet, values)) in (0..).zip(facets) {
            let held = self
                .filter
                .values
                .iter()
                .find(|(own, value)| *own == facet && values.contains(value));
            kept.extend(held.cloned());
            let named = values
                .into_iter()
                .map(|value| (value.clone(), facet_value(facet, &value, compendium)));
            let picked = move |value| Input::Value(facet, value);
            let list =
                choice(facet_name(facet), named.collect(), held.map(|held| &held.1), input, picked);
            grid.attach(&list, at % 2, 1 + at / 2, if at == last { 2 - at % 2 } else { 1 }, 1);
        }
        self.filter.values = kept;
    }
}

/// `names` are the drop-down's own, and that of its first option, which picks nothing.
fn choice(
    names: (String, String),
    options: Vec<(SmolStr, String)>,
    held: Option<&SmolStr>,
    input: &Sender<Input>,
    picked: impl Fn(Option<SmolStr>) -> Input + 'static,
) -> gtk::DropDown {
    let at = options.iter().position(|(value, _)| Some(value) == held).map_or(0, |at| at + 1);
    let shown = [&names.1].into_iter().chain(options.iter().map(|(_, name)| name));
    let (list, input) = (drop_down(&names.0, shown, at), input.clone());
    relm4::RelmWidgetExt::set_class_active(&list, "narrowing", at > 0);
    list.connect_selected_notify(move |list| {
        let option = list.selected().checked_sub(1).and_then(|at| options.get(at as usize));
        relm4::RelmWidgetExt::set_class_active(list, "narrowing", option.is_some());
        input.emit(picked(option.map(|(value, _)| value.clone())));
    });
    list
}
