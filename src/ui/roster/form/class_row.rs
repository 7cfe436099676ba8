//! One class in the form, with its level and the choices that belong to it, such as a subclass.

use std::sync::Arc;

use relm4::gtk::{self, prelude::*};
use relm4::{
    ComponentController, ComponentParts, ComponentSender, Controller, Sender, SimpleComponent,
};
use tr::tr;

use super::choice::{ChoicePicker, Picked};
use crate::roster::ClassPick;
use crate::rules::{Choice, Class, PROFESSION, Ruleset};
use crate::text;
use crate::ui::widgets::{clear, column, drop_down, icon_button, label, row};
use crate::ui::{launch, send};

const USUAL_DICE: [u32; 5] = [4, 6, 8, 10, 12];

pub struct ClassRow {
    rules: Arc<Ruleset>,
    pick: ClassPick,
    /// Only a custom class has its die picked.
    is_custom: bool,
    is_removable: bool,
    dice: Vec<u32>,
    die_at: usize,
    class_picker: Controller<ChoicePicker>,
    option_pickers: Vec<Controller<ChoicePicker>>,
    options_box: gtk::Box,
}

#[derive(Clone, Debug)]
pub enum Input {
    Class(Picked),
    Level(u32),
    Die(usize),
    /// An index into [`ClassPick::options`], and what was picked there.
    Option(usize, Picked),
    Removable(bool),
}

#[derive(Clone, Debug)]
pub enum Output {
    Changed,
    Remove,
}

#[relm4::component(pub)]
impl SimpleComponent for ClassRow {
    type Init = (Arc<Ruleset>, ClassPick);
    type Input = Input;
    type Output = Output;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,

            gtk::Box {
                set_spacing: 6,

                append = &column(6, &[]) -> gtk::Box {
                    append: model.class_picker.widget(),
                    append = &model.die_drop_down() -> gtk::DropDown {
                        #[watch]
                        set_visible: model.is_custom,
                        connect_selected_notify[input] => move |list| {
                            input.emit(Input::Die(list.selected() as usize));
                        },
                    },
                },
                append = &model.level_drop_down() -> gtk::DropDown {
                    set_tooltip_text: Some(&tr!("Level")),
                    set_valign: gtk::Align::Start,
                    connect_selected_notify[input] => move |list| {
                        input.emit(Input::Level(list.selected() + 1));
                    },
                },
                append = &icon_button("list-remove-symbolic", &tr!("Remove This {class}", class = class_choice(&model.rules).name)) -> gtk::Button {
                    set_valign: gtk::Align::Start,
                    #[watch]
                    set_visible: model.is_removable,
                    connect_clicked: send(sender.output_sender(), Output::Remove),
                },
            },
            append: &model.options_box,
        }
    }

    fn init(
        (rules, mut pick): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        pick.class.level = pick.class.level.clamp(1, rules.max_level);
        let die = pick.class.die.or(rules.classes.as_ref().map(|classes| classes.die));
        let unusual = die.filter(|die| !USUAL_DICE.contains(die));
        let dice: Vec<u32> = USUAL_DICE.into_iter().chain(unusual).collect();
        let picker = ChoicePicker::new(class_choice(&rules), None, &pick.class.name);
        let mut model = Self {
            rules,
            pick,
            is_custom: picker.is_custom(),
            is_removable: false,
            die_at: dice.iter().position(|one| Some(*one) == die).unwrap_or(0),
            dice,
            class_picker: launch(picker, input, Input::Class),
            option_pickers: Vec::new(),
            options_box: column(6, &[]),
        };
        model.offer_options(input);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>) {
        match message {
            Input::Class(Picked { name, is_custom }) => {
                let is_only_renamed = self.is_custom && is_custom;
                (self.pick.class.name, self.is_custom) = (name.into(), is_custom);
                if !is_only_renamed {
                    self.pick.options.fill(String::new());
                    self.offer_options(sender.input_sender());
                }
            }
            Input::Level(level) => self.pick.class.level = level,
            Input::Die(at) => self.die_at = at,
            Input::Option(at, picked) => self.pick.options[at] = picked.name,
            Input::Removable(is_removable) => return self.is_removable = is_removable,
        }
        sender.output_sender().emit(Output::Changed);
    }
}

impl ClassRow {
    pub fn pick(&self) -> ClassPick {
        let die = self.dice.get(self.die_at).copied().filter(|_| self.is_custom);
        ClassPick { class: Class { die, ..self.pick.class.clone() }, ..self.pick.clone() }
    }

    pub fn class_drop_down(&self) -> gtk::DropDown {
        self.class_picker.widgets().list.clone()
    }

    fn level_drop_down(&self) -> gtk::DropDown {
        let levels = (1..=self.rules.max_level).map(|level| level.to_string());
        drop_down(&tr!("Level"), levels, self.pick.class.level as usize - 1)
    }

    fn die_drop_down(&self) -> gtk::DropDown {
        let name = self.rules.classes.as_ref().map_or("", |classes| &classes.dice_name);
        let dice = self.dice.iter().map(|die| format!("d{die} {name}"));
        drop_down(&text::capitalised(name), dice, self.die_at)
    }

    fn offer_options(&mut self, input: &Sender<Input>) {
        clear(&self.options_box);
        self.option_pickers.clear();
        for (at, choice) in ClassPick::choices(&self.rules).enumerate() {
            let init =
                ChoicePicker::new(choice, Some(&self.pick.class.name), &self.pick.options[at]);
            let picker =
                launch::<ChoicePicker, _>(init, input, move |picked| Input::Option(at, picked));
            let name = label(&text::name(&choice.name, 16), &["dim-label"]);
            name.set_valign(gtk::Align::Start);
            name.set_height_request(34);
            self.options_box.append(&row(8, &[name.upcast_ref(), picker.widget().upcast_ref()]));
            self.option_pickers.push(picker);
        }
    }
}

pub fn class_choice(rules: &Ruleset) -> &Choice {
    rules.choice(PROFESSION).expect("classes are shown only in the row of this choice")
}
