//! The part of a number's dialog that rolls it.

use relm4::gtk::{self, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender, Sender};
use tr::tr;

use crate::library::random_generator;
use crate::roster::PlayAction;
use crate::rules::{Rolled, Sheet, ValueRef};
use crate::text;
use crate::ui::send;
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::messages::DialogOutput;
use crate::ui::widgets::{
    Mnemonics, Named, button, clear, column, label, paragraph, readable, roll_view, spoken_dice,
    wrapping_box,
};

pub struct Roller {
    context: SheetContext,
    number: ValueRef,
    /// Whether the last attack was a critical hit.
    critical: bool,
}

/// What one of the buttons rolls.
#[derive(Clone, Debug)]
pub struct RollRequest {
    number: ValueRef,
    mode: Option<String>,
    /// With none, it is critical if the attack before it was.
    critical: Option<bool>,
}

#[relm4::component(pub)]
impl Component for Roller {
    type Init = (SheetContext, ValueRef);
    type Input = RollRequest;
    type Output = DialogOutput;
    type CommandOutput = ();

    view! {
        column(10, &["card", "padded", "tint-gold"]) -> gtk::Box {
            append: result = &readable(16, &["roll-result"]) -> gtk::Box {
                set_orientation: gtk::Orientation::Horizontal,
            },
            append: cause = &paragraph(&text::line(&why), &["caption"]) -> gtk::Label { set_visible: !why.is_empty() },
            append: own = &wrapping_box() -> gtk::Box {},
            append: follow_ups = &wrapping_box() -> gtk::Box {},
        }
    }

    fn init(
        (context, number): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let sheet = context.sheet();
        let called_for = sheet.called_for(&number).map(|(m, c)| (m.name.clone(), c));
        let explain = |(mode, causes): &(_, _)| tr!("{mode}, because of: {causes}", mode, causes);
        let why = called_for.as_ref().map(explain).unwrap_or_default();
        let widgets = view_output!();
        let mut mnemonics = Mnemonics("bnmot".into());
        for (name, request) in requests(&sheet, &number) {
            let button = button(&mnemonics.mark(&name));
            if request.number == number { &widgets.own } else { &widgets.follow_ups }
                .append(&button);
            button.connect_clicked(send(sender.input_sender(), request));
        }
        widgets.follow_ups.set_visible(widgets.follow_ups.first_child().is_some());
        let mut model = Self { context: context.clone(), number: number.clone(), critical: false };
        // Rolled before the window is shown, so that it is sized for the result.
        let mode = called_for.map(|(mode, _)| mode);
        model.roll(RollRequest { number, mode, critical: None }, &widgets, sender.output_sender());
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        request: RollRequest,
        sender: ComponentSender<Self>,
        root: &Self::Root,
    ) {
        let Some(window) = root.root().filter(WidgetExt::is_visible) else { return };
        // The focus leaves the result and comes back, so that a screen reader says the new one.
        window.set_focus(gtk::Widget::NONE);
        self.roll(request, widgets, sender.output_sender());
        widgets.result.grab_focus();
    }
}

impl Roller {
    fn roll(
        &mut self,
        request: RollRequest,
        widgets: &RollerWidgets,
        output: &Sender<DialogOutput>,
    ) {
        let RollRequest { number, mode, critical } = request;
        let (sheet, critical) = (self.context.sheet(), critical.unwrap_or(self.critical));
        widgets.cause.set_child_visible(number == self.number);
        clear(&widgets.result);
        match sheet.roll(
            &crate::rules::RollRequest { number, mode, critical, ..Default::default() },
            &[],
            &mut random_generator(),
        ) {
            Ok(rolled) => {
                show_roll(&widgets.result, &rolled, output);
                self.critical = rolled.critical;
                output.emit(DialogOutput::Rolled(rolled.name, rolled.roll));
            }
            Err(error) => {
                let message = error.to_string();
                widgets.result.append(&paragraph(&message, &["field-error"]));
                widgets.result.set_spoken(&message);
            }
        }
    }
}

/// The label of each button, and what it rolls. A weapon's attack is followed by its damage.
fn requests(sheet: &Sheet, number: &ValueRef) -> Vec<(String, RollRequest)> {
    let each_mode = |name: String, number: &ValueRef, critical| -> Vec<_> {
        let modes = sheet.modes(number).into_iter().flatten();
        let modes = modes.map(|mode| (mode.name.clone(), Some(mode.name.clone())));
        let request = |mode| RollRequest { number: number.clone(), mode, critical };
        [(name, None)].into_iter().chain(modes).map(|(name, mode)| (name, request(mode))).collect()
    };
    let mut all = each_mode(tr!("Roll"), number, Some(false));
    let weapon = number.weapon.as_ref().and_then(|id| sheet.weapon(id).ok());
    match weapon.and_then(|weapon| sheet.damage(&weapon)) {
        Some((damage, _)) if damage != *number => {
            all.extend(each_mode(tr!("Damage"), &damage, None))
        }
        Some((number, _)) if sheet.has_critical_hits() => {
            all.push((tr!("Critical"), RollRequest { number, mode: None, critical: Some(true) }))
        }
        _ => {}
    }
    all
}

fn show_roll(result: &gtk::Box, rolled: &Rolled, output: &Sender<DialogOutput>) {
    let Rolled { name, roll, counts, .. } = rolled;
    let verdict = &rolled.verdict.map(|verdict| verdict.to_string()).unwrap_or_default();
    relm4::view! {
        details = column(4, &[]) -> gtk::Box {
            set_hexpand: true,
            append: &paragraph(&text::line(&text::joined([verdict, name], " · ")), &["heading"]),
            append: &roll_view(roll),
        }
    }
    if let Some((resource, by)) = counts {
        let count = button(&tr!("Coun_t It"));
        count.add_css_class("suggested-action");
        count.set_halign(gtk::Align::Start);
        let action = PlayAction::Count(resource.clone(), *by);
        count.connect_clicked(send(output, DialogOutput::Play(action)));
        details.append(&count);
    }
    result.append(&label(&text::integer(roll.total, false), &["roll-total-large"]));
    result.append(&details);
    let spoken = [&format!("{name}: {}", roll.total), verdict, &spoken_dice(roll)];
    result.set_spoken(&text::line(&text::joined(spoken, ". ")));
}
