//! The log beside a sheet: each result, why it came out so, and what can follow from it.

mod card;
mod history;
mod messages;

use std::collections::HashMap;

use relm4::adw::prelude::*;
use relm4::gtk::glib::WeakRef;
use relm4::{Component, ComponentParts, ComponentSender, RelmWidgetExt, Sender, adw, gtk};
use tr::tr;

use self::card::USUAL;
pub use self::history::is_logged;
use self::history::{History, Place};
pub use self::messages::Input;
use super::context::SheetContext;
use super::messages::Input as SheetInput;
use crate::roster::{CharacterId, PlayEvent, PlayEvents, RollEvent};
use crate::rules::Rolled;
use crate::text;
use crate::ui::dialogs::is_covered;
use crate::ui::send;
use crate::ui::widgets::{
    Named, Rendered, focus_within, holds_focus, icon_button, on_keys, refocus, restore_focus,
};

const WIDTH: i32 = 264;
/// When it lies under the sheet.
const HEIGHT: i32 = 144;

pub struct RollLog {
    /// How the next roll is to be made.
    pub mode: Option<String>,
    pub has_own_dice: bool,
    context: Option<SheetContext>,
    histories: HashMap<CharacterId, History>,
    is_beside: bool,
    /// The result that the next one goes on from, and whether it takes that one's place.
    following: Option<(Place, bool)>,
    /// Where the focus was before the log took it.
    came_from: WeakRef<gtk::Widget>,
    rendered_modes: Option<Rendered<Input>>,
    rendered: Option<Rendered<Input>>,
    modes: adw::Bin,
    cards: adw::Bin,
}

#[relm4::component(pub)]
impl Component for RollLog {
    type Init = ();
    type Input = Input;
    type Output = SheetInput;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_hexpand: false,
            add_css_class: "roll-log",
            #[watch]
            set_class_active: ("beside", model.is_beside),
            #[watch]
            set_width_request: if model.is_beside { WIDTH } else { -1 },
            #[watch]
            set_vexpand: model.is_beside,
            #[watch]
            set_visible: model.rendered.is_some(),

            gtk::Box {
                add_css_class: "log-controls",
                append: &model.modes,
                gtk::ToggleButton {
                    set_icon_name: "input-keyboard-symbolic",
                    set_css_classes: &["flat", "image-button"],
                    set_spoken_tooltip: &tr!("Type What My Own Dice Show"),
                    #[watch]
                    #[block_signal(toggled)]
                    set_active: model.has_own_dice,
                    connect_toggled[sender] => move |toggle| sender.output_sender().emit(SheetInput::OwnDice(toggle.is_active())) @toggled,
                },
                append = &icon_button("edit-clear-all-symbolic", &tr!("Clear the Log")) -> gtk::Button {
                    #[watch]
                    set_visible: !model.is_beside && !model.is_empty(),
                    connect_clicked: send(input, Input::Clear),
                },
            },
            #[name = "scroller"]
            gtk::ScrolledWindow {
                set_hscrollbar_policy: gtk::PolicyType::External,
                set_vexpand: true,
                #[watch]
                set_min_content_height: if model.is_beside { -1 } else { HEIGHT },
                #[watch]
                set_visible: model.is_beside || !model.is_empty(),
                set_spoken: &tr!("Log of rolls"),

                gtk::Viewport { set_scroll_to_focus: true, set_child: Some(&model.cards) },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let input = sender.input_sender();
        on_keys(&root, "Escape", send(input, Input::Leave));
        let model = Self {
            mode: None,
            has_own_dice: false,
            context: None,
            histories: HashMap::new(),
            is_beside: false,
            following: None,
            came_from: WeakRef::new(),
            rendered_modes: None,
            rendered: None,
            modes: adw::Bin::builder().hexpand(true).build(),
            cards: adw::Bin::new(),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        root: &Self::Root,
    ) {
        let (input, output) = (sender.input_sender(), sender.output_sender());
        let (had_focus, mut is_news) = (holds_focus(&self.cards), false);
        match message {
            Input::Show(context) => self.context = context,
            Input::Beside(is_beside) => self.is_beside = is_beside,
            Input::Played(_, events) if !is_logged(&events) => return,
            Input::Played(whose, events) => {
                is_news =
                    self.context.as_ref().is_some_and(|context| context.character.id == whose);
                self.mode.take_if(|mode| events.was_rolled_with(mode));
                for (target, own) in events.to_others() {
                    let origin = self.origin(&events).filter(|_| is_news);
                    self.histories.entry(target.clone()).or_default().receive(own.clone(), origin);
                }
                self.histories.entry(whose).or_default().add(events, self.following.take());
            }
            Input::Rolled(name, roll) => {
                let event =
                    RollEvent { rolled: Rolled::plain(&name, roll), again: None, action: None };
                return self.add_own(PlayEvent::Rolled(event.into()), input);
            }
            Input::Refused(why) => return self.add_own(PlayEvent::FromRuleset(why), input),
            Input::Undone(events, is_undone) => {
                for (target, own) in events.to_others() {
                    self.histories.get_mut(target).map(|history| history.mark(own, is_undone));
                }
                _ = self.histories.values_mut().any(|history| history.mark(&events, is_undone))
            }
            Input::StartAfresh => return self.following = None,
            Input::Follow(place, follow_up) => {
                self.following = Some((place, follow_up.amends));
                return output.emit(SheetInput::Follow(follow_up));
            }
            Input::Mode(mode) => {
                self.mode = Some(mode).filter(|mode| self.mode.as_ref() != Some(mode))
            }
            Input::OwnDice(has_own_dice) => self.has_own_dice = has_own_dice,
            Input::Sheet(message) => return output.emit(*message),
            Input::Focus if holds_focus(root) => return self.leave(output),
            Input::Focus => {
                self.note_focus(root);
                let first = if self.is_empty() {
                    root.upcast_ref::<gtk::Widget>()
                } else {
                    self.cards.upcast_ref()
                };
                first.child_focus(gtk::DirectionType::TabForward);
                return;
            }
            Input::Leave => return self.leave(output),
            Input::Clear => {
                self.context
                    .iter()
                    .for_each(|context| _ = self.histories.remove(&context.character.id));
                self.leave(output);
            }
        }
        self.redraw(input);
        self.update_view(widgets, sender.clone());
        if is_news {
            widgets.scroller.vadjustment().set_value(0.0);
        }
        // The focus waits on what usually comes next, and afterwards goes back to where the turn began.
        match self
            .rendered
            .as_ref()
            .and_then(|cards| cards.find(USUAL))
            .filter(|_| is_news && root.is_mapped() && !is_covered(root))
        {
            Some(next) => {
                if !had_focus {
                    self.note_focus(root);
                }
                refocus(&next);
            }
            None if had_focus && (is_news || !holds_focus(&self.cards)) => self.leave(output),
            None => {}
        }
    }
}

impl RollLog {
    fn history(&self) -> Option<&History> {
        self.histories.get(&self.context.as_ref()?.character.id)
    }

    /// How the log of somebody else names an action of the character in view.
    fn origin(&self, events: &PlayEvents) -> Option<String> {
        let name = text::name(&self.context.as_ref()?.character.name, 60);
        let used = events.0.iter().find_map(|event| match event {
            PlayEvent::Took { usable, .. } => Some(text::name(&usable.full_name(), 60)),
            _ => None,
        });
        Some(match used {
            Some(action) => tr!("{action}, from {name}", action, name),
            None => tr!("From {name}", name),
        })
    }

    /// For what no action has led to.
    fn add_own(&mut self, event: PlayEvent, input: &Sender<Input>) {
        self.following = None;
        if let Some(context) = &self.context {
            input.emit(Input::Played(context.character.id.clone(), PlayEvents(vec![event])));
        }
    }

    fn is_empty(&self) -> bool {
        self.history().is_none()
    }

    fn note_focus(&self, root: &gtk::Box) {
        let focus = root.root().and_then(|window| focus_within(&window));
        self.came_from.set(focus.filter(|focus| !focus.is_ancestor(root)).as_ref());
    }

    fn leave(&self, output: &Sender<SheetInput>) {
        match self.came_from.upgrade().filter(WidgetExt::is_mapped) {
            Some(control) => restore_focus(&control),
            None => output.emit(SheetInput::Focus),
        }
    }

    fn redraw(&mut self, input: &Sender<Input>) {
        let is_played = |context: &&SheetContext| {
            let rules = &context.ruleset;
            !rules.rolls.is_empty() || rules.attack.is_some()
        };
        let context = self.context.as_ref().filter(is_played);
        let modes = context.map(|context| card::modes(&context.ruleset, self.mode.as_deref()));
        let cards = context.map(|context| card::cards(context, self.history(), self.is_beside));
        Rendered::show_in(&self.modes, &mut self.rendered_modes, modes, input);
        Rendered::show_in(&self.cards, &mut self.rendered, cards, input);
    }
}
