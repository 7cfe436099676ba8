//! List Bills, Show and Exit, with the seed and the options.

use std::rc::Rc;

use relm4::gtk::{gio, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender, gtk};

use crate::games::payday::RealDice;
use crate::library::Pace;
use crate::ui::actions::{Action, GameAction};
use crate::ui::games::payday::frame::{Frame, Request, Stage};
use crate::ui::widgets::{Named, RadioMenu, button};

const PACES: &[(Pace, &str)] = &[
    (Pace::Slow, "_Slow"),
    (Pace::Normal, "_Normal"),
    (Pace::Fast, "_Fast"),
    (Pace::Instant, "_Instant"),
];
const DICE: &[(RealDice, &str)] = &[
    (RealDice::Nobody, "_Hearthside Rolls"),
    (RealDice::People, "I Roll My _Own Die"),
    (RealDice::Everybody, "I Roll for Every_body"),
];

pub struct SystemPanel {
    seed: gtk::Label,
    luck: gtk::Button,
    pace: RadioMenu<Pace>,
    dice: RadioMenu<RealDice>,
}

impl Component for SystemPanel {
    type Init = ();
    type Input = Rc<Frame>;
    type Output = Request;
    type CommandOutput = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::new(gtk::Orientation::Vertical, 6)
    }

    fn init((): (), root: gtk::Box, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (on_pace, on_dice) = (sender.output_sender().clone(), sender.output_sender().clone());
        let pace =
            RadioMenu::new(&root, "pace", PACES, move |pace| on_pace.emit(Request::Pace(pace)));
        let dice =
            RadioMenu::new(&root, "dice", DICE, move |dice| on_dice.emit(Request::RealDice(dice)));
        let options = gio::Menu::new();
        options.append_section(Some("Animation"), &pace.section);
        options.append_section(Some("Dice"), &dice.section);
        relm4::view! {
            #[local_ref]
            root -> gtk::Box {
                append: buttons = &gtk::Box { set_spacing: 6, set_homogeneous: true },
                gtk::Box {
                    set_spacing: 6,

                    append: luck = &gtk::Button {
                        set_action_name: Some(&Action::Game(GameAction::Luck).name()),
                        set_focus_on_click: false,
                        set_hexpand: true,
                        add_css_class: "flat",
                        #[wrap(Some)]
                        set_child: seed = &gtk::Label { set_ellipsize: gtk::pango::EllipsizeMode::End, set_max_width_chars: 1, set_xalign: 0.0 },
                    },
                    append = &button("Ru_les") -> gtk::Button {
                        set_action_name: Some(&Action::Game(GameAction::Rules).name()),
                        set_focus_on_click: false,
                        add_css_class: "flat",
                    },
                    gtk::MenuButton {
                        set_label: "_Options",
                        set_use_underline: true,
                        set_menu_model: Some(&options),
                        set_spoken_tooltip: "Options",
                        add_css_class: "flat",
                    },
                },
            }
        }
        for (label, does, action) in [
            ("List _Bills", "What each player owes and holds", Action::Game(GameAction::Bills)),
            ("Sho_w", "The whole game as text", Action::Game(GameAction::Show)),
            ("E_xit", "Save the game and quit Hearthside", Action::Exit),
        ] {
            let button = button(label);
            button.set_tooltip_text(Some(does));
            button.set_action_name(Some(&action.name()));
            // Space goes on playing after a click here.
            button.set_focus_on_click(false);
            buttons.append(&button);
        }
        ComponentParts { model: Self { seed, luck, pace, dice }, widgets: () }
    }

    fn update(&mut self, frame: Rc<Frame>, _: ComponentSender<Self>, _: &gtk::Box) {
        let table = &frame.scene.table;
        let seed = if frame.stage == Stage::Unstarted {
            "No seed yet".into()
        } else {
            format!(
                "Seed {}{}",
                table.record.seed(),
                if table.assisted { ", assisted" } else { "" }
            )
        };
        self.seed.set_label(&seed);
        self.luck.set_tooltip_text(Some(&format!("{seed}. Are the dice fair?")));
        self.luck.set_spoken(&seed);
        self.pace.show(frame.pace);
        self.dice.show(table.real_dice);
    }
}
