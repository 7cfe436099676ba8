//! Asking how many characters to make up, and of what kind.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::dice::Seed;
use crate::library::{Error, Library, generate, random_seed};
use crate::roster::Character;
use crate::rules::Ruleset;
use crate::text::parse_number;
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::send;
use crate::ui::widgets::{Fields, Report, Work, drop_down, entry, fields};

pub struct GenerateDialog {
    rulesets: Vec<Arc<Ruleset>>,
    picked: usize,
    frame: FormFrame,
    work: Work,
}

#[derive(Clone, Debug)]
pub enum Input {
    RulesetPicked,
    Submit,
}

#[relm4::component(pub)]
impl Component for GenerateDialog {
    /// With the id of the ruleset to offer first.
    type Init = (Library, Option<String>);
    type Input = Input;
    type Output = Vec<Character>;
    type CommandOutput = Report<Result<Vec<Character>, Error>>;

    view! {
        #[root]
        dialogs::frame(460) -> adw::Window { set_title: Some(&tr!("Generate Characters")) },
        body = fields() -> gtk::Grid {
            add_field[&tr!("_How many")]: count = &entry("1", &tr!("1 to 1,000")) -> gtk::Entry {},
            add_field[&tr!("_Rules")]: rules = &drop_down(&tr!("Rules"), names, model.picked) -> gtk::DropDown {
                connect_selected_notify: send(input, Input::RulesetPicked),
            },
            add_field[&tr!("_Level")]: level = &entry("1", "") -> gtk::Entry {
                #[watch]
                set_visible: model.rulesets.get(model.picked).is_some_and(|rules| rules.max_level > 1),
            },
            add_field[&tr!("_Tags")]: tags = &entry("", &tr!("Such as townsfolk")) -> gtk::Entry {},
            add_field[&tr!("_Seed")]: seed = &entry("", &tr!("Empty for a new one")) -> gtk::Entry {},
            add_across: &model.work.bar,
        }
    }

    fn init(
        (library, first): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let rulesets: Vec<_> = library.rulesets().iter().cloned().collect();
        let picked =
            rulesets.iter().position(|one| Some(&*one.id) == first.as_deref()).unwrap_or(0);
        let frame = FormFrame::new(&root, &tr!("_Generate"), input, Input::Submit);
        let model = Self { rulesets, picked, frame, work: Work::new() };
        let names = model.rulesets.iter().map(|one| &one.name);
        let widgets = view_output!();
        model.frame.fill(&widgets.body, &widgets.count);
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        input: Input,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        self.picked = widgets.rules.selected() as usize;
        if let (Input::Submit, Some(ruleset)) = (input, self.rulesets.get(self.picked).cloned())
            && !self.work.is_running()
        {
            // What is no number counts as 0, which is refused with the range that is allowed.
            let count = parse_number(&widgets.count.text()).unwrap_or(0);
            let level = parse_number(&widgets.level.text()).unwrap_or(0);
            let level = if ruleset.max_level > 1 { level } else { 1 };
            let seed = match widgets.seed.text().trim() {
                "" => random_seed(),
                typed => Seed::new(typed),
            };
            let tags = widgets.tags.text().to_string();
            self.work.start(&tr!("Making their choices…"), &sender, move |progress| {
                generate(&ruleset, count, level, &tags, &seed, progress)
            });
        }
        self.update_view(widgets, sender);
    }

    fn update_cmd(
        &mut self,
        report: Self::CommandOutput,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        if let Some(made) = self.work.take(report) {
            self.frame.finish(made, sender.output_sender());
        }
    }
}
