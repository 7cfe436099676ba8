//! Typing damage or healing for one creature or several.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use super::targets::Targets;
use crate::fight::Creature;
use crate::roster::{CharacterId, PlayAction};
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::send;
use crate::ui::sheet::{read_amount, read_hit};
use crate::ui::widgets::{Named, button, column, entry, on_digits, on_keys, paragraph, row};

pub struct WoundDialog {
    creatures: Vec<Creature>,
    targets: Targets,
    amount: gtk::Entry,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub enum Input {
    Toggled(usize),
    Digit(u8),
    Damage,
    Heal,
}

#[relm4::component(pub)]
impl Component for WoundDialog {
    /// With those who are ticked to begin with.
    type Init = (Vec<Creature>, Vec<CharacterId>);
    type Input = Input;
    type Output = (Vec<CharacterId>, PlayAction);
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(480) -> adw::Window { set_title: Some(&tr!("Damage or Heal")) },
        body = column(8, &[]) -> gtk::Box {
            append = &row(8, &[model.amount.upcast_ref()]) -> gtk::Box {
                append = &button(&tr!("_Heal")) -> gtk::Button { connect_clicked: send(input, Input::Heal) },
            },
            append: &paragraph(&tr!("A number or dice, with any type after it, as in 8 slashing, 2d6 fire."), &["caption", "dim-label"]),
            append: &model.targets.widget,
        }
    }

    fn init(
        (creatures, ticked): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let (on_toggle, on_digit) = (input.clone(), input.clone());
        let targets =
            Targets::new(&creatures, &ticked, "Alt+", move |at| on_toggle.emit(Input::Toggled(at)))
                .settled();
        on_digits(&targets.widget, move |digit| on_digit.emit(Input::Digit(digit)));
        for digit in 0..10 {
            on_keys(&root, &format!("<Alt>{digit}"), send(input, Input::Digit(digit)));
        }
        let (amount, frame) = (
            entry("", &tr!("Amount")),
            FormFrame::new(&root, &tr!("_Damage"), input, Input::Damage),
        );
        amount.set_spoken(&tr!("Amount"));
        frame.submit_on_enter(input, Input::Damage);
        let model = Self { creatures, targets, amount, frame };
        let widgets = view_output!();
        model.frame.fill(&widgets.body, &model.amount);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        let typed = self.amount.text();
        let action = match message {
            Input::Toggled(at) => return self.targets.note(at, None),
            Input::Digit(digit) => {
                let is_typing = crate::ui::widgets::holds_focus(&self.amount);
                self.targets.press(digit, None);
                if is_typing {
                    self.amount.grab_focus_without_selecting();
                    let ids = self.targets.ids();
                    let ticked = self.creatures.iter().filter(|one| ids.contains(one.id()));
                    let names = crate::text::joined(ticked.map(Creature::name), ", ");
                    crate::ui::widgets::announce(&self.amount, &tr!("Ticked: {names}", names));
                }
                return;
            }
            Input::Damage => read_hit(&typed, None).map(|(hit, _)| PlayAction::Damage(hit)),
            Input::Heal => read_amount(&typed).map(|(amount, _)| PlayAction::Heal(amount)),
        };
        let answer = action.map_err(|why| why.to_string()).and_then(|action| self.checked(action));
        self.frame.finish(answer, sender.output_sender());
    }
}

impl WoundDialog {
    /// It stands if it can be done to any of them.
    fn checked(&self, action: PlayAction) -> Result<(Vec<CharacterId>, PlayAction), String> {
        let ids = self.targets.ids();
        let ticked = self.creatures.iter().filter(|one| ids.contains(one.id()));
        match ticked.map(|one| one.character.apply(&one.rules, &action)).reduce(Result::or) {
            None => Err(tr!("Tick whom it is for.")),
            Some(tried) => tried.map(|_| (ids, action)).map_err(|why| why.to_string()),
        }
    }
}
