//! Putting the points that a background or a level gives into scores.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use crate::roster::{ELSEWHERE, PlayAction};
use crate::rules::{Keyed, Placing, Score, Sheet};
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::send;
use crate::ui::sheet::context::SheetContext;
use crate::ui::widgets::{Fields, Labelled, clipped, drop_down, label};

pub struct PlacePointsDialog {
    context: SheetContext,
    offers: Vec<OfferFields>,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub enum Input {
    Changed,
    Save,
}

#[relm4::component(pub)]
impl Component for PlacePointsDialog {
    type Init = SheetContext;
    type Input = Input;
    type Output = PlayAction;
    type CommandOutput = ();

    view! {
        dialogs::frame(460) -> adw::Window { set_title: Some(&tr!("Place Points")) }
    }

    fn init(
        context: SheetContext,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, sheet) = (sender.input_sender(), context.sheet());
        // One grid for all the offers, so that their controls line up.
        let mut rows = Labelled::new("cs");
        let add = |placing| OfferFields::add(placing, &sheet, &mut rows, input);
        let offers: Vec<_> = sheet.placings().iter().map(add).collect();
        offers.iter().for_each(OfferFields::show_points_left);
        let frame = FormFrame::new(&root, &tr!("_Save"), input, Input::Save);
        match offers.iter().flat_map(|offer| &offer.controls).next() {
            Some((_, first)) => frame.fill(&rows.grid, first),
            None => frame.fill(&rows.grid, &rows.grid),
        }
        let model = Self { context: context.clone(), offers, frame };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        match input {
            Input::Changed => self.offers.iter().for_each(OfferFields::show_points_left),
            Input::Save => {
                let mut placed = Keyed::default();
                self.offers.iter().for_each(|offer| placed.set(&offer.key, offer.placed()));
                self.frame
                    .finish(self.context.check(PlayAction::Place(placed)), sender.output_sender());
            }
        }
    }
}

/// The rows for one offer of points.
struct OfferFields {
    key: SmolStr,
    points: i32,
    left: gtk::Label,
    /// By the key of the attribute.
    controls: Vec<(SmolStr, gtk::DropDown)>,
}

impl OfferFields {
    fn add(placing: &Placing, sheet: &Sheet, rows: &mut Labelled, input: &Sender<Input>) -> Self {
        let Placing { offer, points, .. } = *placing;
        relm4::view! {
            heading = gtk::Box {
                set_spacing: 8,
                append = &clipped(&offer.name, &["heading"]) -> gtk::Label { set_hexpand: true },
                append: left = &label("", &["chip"]) -> gtk::Label {},
            }
        }
        rows.grid.add_across(&heading);
        let mut controls = Vec::new();
        for &(at, placed) in &placing.placed {
            let attribute = &sheet.rules.attributes[at];
            let name = format!("{}, {}", attribute.name, offer.name);
            let amounts = (0..=offer.each.unwrap_or(points).min(points)).map(|n| format!("+{n}"));
            let now = tr!("now {score}", score = sheet.shown(at));
            relm4::view! {
                cell = gtk::Box {
                    set_spacing: 12,
                    append: control = &drop_down(&name, amounts, placed as usize) -> gtk::DropDown { set_hexpand: true },
                    append = &label(&now, &["dim-label", "numeric"]) -> gtk::Label { set_width_chars: 7 },
                }
            }
            rows.add_in(&attribute.name, &control, &cell);
            controls.push((attribute.key.clone(), control));
        }
        let amounts = (0..=points).map(|points| points.to_string());
        let elsewhere = drop_down(&tr!("Elsewhere"), amounts, placing.elsewhere as usize);
        let tooltip = tr!("Points that went on a feat, or that are already in the base scores");
        elsewhere.set_tooltip_text(Some(&tooltip));
        controls.push((ELSEWHERE.into(), rows.add(&tr!("Elsewhere"), elsewhere)));
        for (_, control) in &controls {
            control.connect_selected_notify(send(input, Input::Changed));
        }
        Self { key: offer.key.clone(), points, left, controls }
    }

    fn placed(&self) -> Keyed<Score> {
        let mut placed = Keyed::default();
        self.controls.iter().for_each(|(key, list)| placed.set(key, Score(list.selected() as i32)));
        placed
    }

    fn show_points_left(&self) {
        let placed: u32 = self.controls.iter().map(|(_, list)| list.selected()).sum();
        self.left.set_label(&match self.points - placed as i32 {
            over @ ..0 => tr!("{count} too many", count = -over),
            left => tr!("{n} point left" | "{n} points left" % left),
        });
    }
}
