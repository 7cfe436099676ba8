//! List Bills, Show and Exit, with the seed and the options.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, gtk};
use tr::tr;

use crate::games::payday::RealDice;
use crate::ui::actions::{Action, GameAction};
use crate::ui::games::options::Options;
use crate::ui::games::page::{flat_button, row_button};
use crate::ui::games::payday::messages::{Frame, Request, Stage};
use crate::ui::widgets::{Named, RadioMenu, column};

fn who_rolls() -> [(RealDice, String); 3] {
    [
        (RealDice::Nobody, tr!("_Hearthside Rolls")),
        (RealDice::People, tr!("I Roll My _Own Die")),
        (RealDice::Everybody, tr!("I Roll for Every_body")),
    ]
}

pub struct SystemPanel {
    /// The words on the seed's button.
    seed: String,
    options: Options,
    dice: RadioMenu<RealDice>,
}

#[relm4::component(pub)]
impl SimpleComponent for SystemPanel {
    type Init = ();
    type Input = Rc<Frame>;
    type Output = Request;

    view! {
        column(2, &["game-buttons"]) -> gtk::Box {
            gtk::Box {
                set_spacing: 6,

                append = &row_button(&tr!("List _Bills"), Action::Game(GameAction::Bills)) -> gtk::Button {
                    set_tooltip_text: Some(&tr!("What each player owes and holds")),
                },
                append = &row_button(&tr!("Sho_w"), Action::Game(GameAction::Show)) -> gtk::Button {
                    set_tooltip_text: Some(&tr!("The whole game as text")),
                },
                append = &row_button(&tr!("E_xit"), Action::Exit) -> gtk::Button {
                    set_tooltip_text: Some(&tr!("Save the game and quit Hearthside")),
                },
            },
            gtk::CenterBox {
                set_start_widget: Some(&rename_button()),
                set_center_widget: Some(&flat_button(&tr!("Ru_les"), Action::Game(GameAction::Rules))),
                #[wrap(Some)]
                set_end_widget = &flat_button(&tr!("Ch_ances"), Action::Game(GameAction::Chances)) -> gtk::Button {
                    set_tooltip_text: Some(&tr!("Show or hide each player’s chance of winning")),
                },
            },
            gtk::Box {
                gtk::Button {
                    set_action_name: Some(&Action::Game(GameAction::Luck).name()),
                    set_focus_on_click: false,
                    set_hexpand: true,
                    add_css_class: "flat",
                    #[watch]
                    set_tooltip_text: Some(&tr!("{seed}. Are the dice fair?", seed = model.seed)),
                    #[watch]
                    set_spoken: &model.seed,

                    gtk::Label {
                        set_ellipsize: gtk::pango::EllipsizeMode::End,
                        set_max_width_chars: 1,
                        set_xalign: 0.0,
                        #[watch]
                        set_label: &model.seed,
                    },
                },
                append: &model.options.buttons,
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (on_pace, on_dice) = (sender.output_sender().clone(), sender.output_sender().clone());
        let options = Options::new(move |pace| on_pace.emit(Request::Pace(pace)));
        let dice = RadioMenu::new(&root, "dice", &who_rolls(), move |dice| {
            on_dice.emit(Request::RealDice(dice))
        });
        options.menu.append_section(Some(&tr!("Dice")), &dice.section);
        let model = Self { seed: String::new(), options, dice };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, frame: Rc<Frame>, _: ComponentSender<Self>) {
        let table = &frame.scene.table;
        self.seed = match table.record.seed() {
            _ if frame.stage == Stage::Unstarted => tr!("No seed yet"),
            seed if table.assisted => tr!("Seed {seed}, assisted", seed),
            seed => tr!("Seed {seed}", seed),
        };
        self.options.show(&frame.settings);
        self.dice.show(table.real_dice);
    }
}

/// Its words are cut short if the row has no room for them.
fn rename_button() -> gtk::Button {
    let button = flat_button(&tr!("Change Player _Name"), Action::Game(GameAction::Rename));
    if let Some(words) = button.child().and_downcast::<gtk::Label>() {
        words.set_ellipsize(gtk::pango::EllipsizeMode::End);
    }
    button
}
