//! Gaining a level in a game without classes, with what it would change in view.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::roster::{LevelUp, PlayAction};
use crate::text;
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::sheet::context::SheetContext;
use crate::ui::widgets::{Named, label, paragraph, readable};
use crate::wording::sheet::SheetChangeRow;

pub struct LevelUpDialog {
    context: SheetContext,
    frame: FormFrame,
}

#[relm4::component(pub)]
impl Component for LevelUpDialog {
    type Init = SheetContext;
    /// Submit.
    type Input = ();
    type Output = PlayAction;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(460) -> adw::Window {
            set_title: Some(&tr!("Level {level}", level = context.character.level.saturating_add(1))),
        },
        preview = readable(6, &["card", "padded"]) -> gtk::Box {
            set_spoken: &text::line(&format!("{}. {}", tr!("What changes"), changes.join(". "))),
            append: &label(&tr!("What Changes"), &["heading"]),
            append: &paragraph(&text::lines(&changes.join("\n")), &[]),
        }
    }

    fn init(
        context: SheetContext,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let changes = changes(&context);
        let widgets = view_output!();
        let frame = FormFrame::new(&root, &tr!("_Level Up"), sender.input_sender(), ());
        frame.fill(&widgets.preview, &widgets.preview);
        let model = Self { context, frame };
        ComponentParts { model, widgets }
    }

    fn update(&mut self, (): (), sender: ComponentSender<Self>, _: &Self::Root) {
        let action = self.context.check(PlayAction::LevelUp(LevelUp::default()));
        self.frame.finish(action, sender.output_sender());
    }
}

fn changes(context: &SheetContext) -> Vec<String> {
    let rows = match context.after(&PlayAction::LevelUp(LevelUp::default())) {
        Ok(after) => SheetChangeRow::between(&context.sheet(), &after.sheet(&context.ruleset)),
        Err(error) => return vec![error.to_string()],
    };
    let lines: Vec<_> = rows.iter().map(ToString::to_string).collect();
    if lines.is_empty() { vec![tr!("Only the level.")] } else { lines }
}
