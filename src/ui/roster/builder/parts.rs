//! The builder's widgets that change with the step, and where the focus goes among them.

use std::cell::Cell;
use std::rc::Rc;

use relm4::adw::prelude::*;
use relm4::{ComponentController, Controller, Sender, adw, gtk};
use tr::tr;

use super::messages::Input;
use super::option_list::{self, OptionList};
use super::panels::{self, Panel};
use super::progress::{Progress, Step};
use super::score_page::ScorePage;
use super::summary::summary;
use crate::roster::{Draft, Field};
use crate::text;
use crate::ui::compat::Question;
use crate::ui::widgets::{
    Named, Rendered, after_first_frame, announce, button, entry, holds_focus, refocus,
    scroll_into_view,
};
use crate::ui::{dialogs, launch, send};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Room {
    Narrow,
    /// Enough for the steps beside the options.
    Steps,
    /// Enough for the description and the summary too.
    Wide,
}

pub struct Parts {
    pub room: Room,
    /// In a narrow window, the steps have taken the place of the one in view.
    pub shows_steps: bool,
    pub options: Controller<OptionList>,
    pub steps_scroller: gtk::ScrolledWindow,
    pub summary_scroller: gtk::ScrolledWindow,
    /// For the scores, and for the summary at the end.
    pub page_scroller: gtk::ScrolledWindow,
    pub levels: adw::Bin,
    pub die: gtk::Entry,
    pub name: gtk::Entry,
    pub next: gtk::Button,
    /// Whether the focus is to go to the steps, or to the step in view, once they are shown.
    pub focus_goes_to_steps: Option<bool>,
    save: gtk::Button,
    page: adw::Clamp,
    side_bins: [adw::Bin; 2],
    /// The steps, the summary and the levels.
    rendered: [Option<Rendered<Input>>; 3],
    scores: Option<Controller<ScorePage>>,
    is_edited: Rc<Cell<bool>>,
}

fn scroller(child: &impl IsA<gtk::Widget>, name: &str) -> gtk::ScrolledWindow {
    let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(child).build();
    let scroller = gtk::ScrolledWindow::builder()
        .hscrollbar_policy(gtk::PolicyType::Never)
        .vexpand(true)
        .child(&viewport)
        .build();
    scroller.set_spoken(name);
    scroller
}

/// A column that is as wide as it is told to be, whatever is in it.
fn side_scroller(child: &adw::Bin, name: &str) -> gtk::ScrolledWindow {
    let scroller = scroller(child, name);
    scroller.set_hscrollbar_policy(gtk::PolicyType::External);
    scroller
}

impl Parts {
    pub fn new(name: &str, save: gtk::Button, window: &adw::Window, input: &Sender<Input>) -> Self {
        let (side_bins, page) = ([adw::Bin::new(), adw::Bin::new()], adw::Clamp::new());
        let summary_scroller = side_scroller(&side_bins[1], &tr!("The sheet so far"));
        summary_scroller.set_width_request(250);
        summary_scroller.set_hexpand(false);
        summary_scroller.add_css_class("builder-summary");
        page.add_css_class("builder-page");
        let (die, name, next) =
            (entry("", ""), entry(name, &tr!("Required")), button(&tr!("_Next")));
        die.set_activates_default(false);
        die.connect_activate(send(input, Input::Turn { back: false }));
        for (field, message) in [(&die, Input::TypedDie as fn(_) -> _), (&name, Input::Named)] {
            let input = input.clone();
            field.connect_changed(move |field| input.emit(message(field.text().into())));
        }
        next.connect_clicked(send(input, Input::Turn { back: false }));
        let is_edited = Rc::new(Cell::new(false));
        confirm_discarding(window, is_edited.clone());
        Self {
            room: Room::Wide,
            shows_steps: false,
            options: launch::<OptionList, _>((), input, |message| message),
            steps_scroller: side_scroller(&side_bins[0], &tr!("Steps")),
            page_scroller: scroller(&page, &tr!("Contents")),
            summary_scroller,
            levels: adw::Bin::builder().css_classes(["builder-line"]).build(),
            focus_goes_to_steps: None,
            rendered: Default::default(),
            scores: None,
            die,
            name,
            next,
            save,
            page,
            side_bins,
            is_edited,
        }
    }

    /// From the step in view to the list of steps, or back.
    pub fn turn_to_steps(&mut self) {
        let to_steps = !holds_focus(&self.steps_scroller);
        self.shows_steps = to_steps && self.room == Room::Narrow;
        self.focus_goes_to_steps = Some(to_steps);
    }

    /// Says whether the layout has changed.
    pub fn resize(&mut self, width: i32) -> bool {
        let before = self.room;
        self.room = match width {
            ..680 => Room::Narrow,
            680..1080 => Room::Steps,
            _ => Room::Wide,
        };
        self.shows_steps &= self.room == Room::Narrow;
        self.options.emit(option_list::Input::Wide(self.room == Room::Wide));
        self.room != before
    }

    pub fn show(&mut self, progress: &Progress, is_new_step: bool, input: &Sender<Input>) {
        let (step, offers) = (&progress.step, progress.offers());
        let is_last = *step == Step::Finish;
        self.options.widget().set_visible(offers.is_some());
        self.page_scroller.set_visible(offers.is_none());
        self.summary_scroller.set_visible(self.room == Room::Wide && !is_last);
        self.next.set_visible(!is_last);
        offers
            .into_iter()
            .for_each(|offers| self.options.emit(option_list::Input::Show(offers.into())));

        let steps = self.draw(0, panels::steps(progress), input);
        set_child(&self.side_bins[0], Some(&steps));
        let has_levels = *step == Step::Levels
            && !progress.is_level_up()
            && !progress.builder.sheet().classes().is_empty();
        let levels = has_levels.then(|| self.draw(2, panels::levels(progress), input));
        self.levels.set_visible(has_levels);
        set_child(&self.levels, levels.as_ref());
        if is_new_step {
            self.page.set_child(gtk::Widget::NONE);
            self.side_bins[1].set_child(gtk::Widget::NONE);
            self.scores = (*step == Step::Scores).then(|| {
                let mut draft = Draft::of(
                    progress.builder.character.clone(),
                    progress.builder.compendium.rules.clone(),
                );
                draft.set(&Field::Method, &progress.score_method);
                launch::<ScorePage, _>(draft, input, |message| message)
            });
            self.page.set_child(self.scores.as_ref().map(ComponentController::widget));
            self.focus_goes_to_steps.get_or_insert(false);
            self.reveal_current_step();
        }
        let across = if is_last && self.room > Room::Narrow { 6 } else { 3 };
        let summary = self.draw(1, summary(progress, across), input);
        match is_last {
            true if self.page.child().as_ref() != Some(&summary) => {
                self.page.set_child(Some(&summary))
            }
            true => {}
            false => set_child(&self.side_bins[1], Some(&summary)),
        }
        self.show_die(progress);
    }

    fn draw(&mut self, which: usize, panel: Panel, input: &Sender<Input>) -> gtk::Widget {
        let rendered = Rendered::new(panel, self.rendered[which].take(), input);
        self.rendered[which].insert(rendered).widget.clone()
    }

    fn show_die(&self, progress: &Progress) {
        let sheet = progress.builder.sheet();
        let Some(class) =
            sheet.classes().iter().find(|own| Some(&own.name) == progress.latest_class.as_ref())
        else {
            return;
        };
        let sides = sheet.die_of(class);
        self.die.set_placeholder_text(Some(&tr!(
            "d{sides}, or take {fixed}",
            sides,
            fixed = sheet.unrolled(sides, false)
        )));
        let rolled = class.rolls.get(class.level.saturating_sub(1) as usize).copied().flatten();
        if !holds_focus(&self.die) && text::parse_number(&self.die.text()) != rolled {
            self.die.set_text(&rolled.map(|face| face.to_string()).unwrap_or_default());
        }
    }

    fn current_step(&self) -> Option<gtk::Widget> {
        self.rendered[0].as_ref()?.find(panels::CURRENT)
    }

    fn reveal_current_step(&self) {
        if let Some(current) = self.current_step() {
            after_first_frame(&self.steps_scroller, move || scroll_into_view(&current, 50.0));
        }
    }

    /// Moves the focus if it is due to move, or if what had it has gone.
    pub fn settle_focus(&mut self, progress: &Progress, window: &adw::Window) {
        self.is_edited.set(progress.is_edited());
        let is_usable = |focus: gtk::Widget| focus.is_visible() && focus.is_sensitive();
        let is_lost = !GtkWindowExt::focus(window).is_some_and(is_usable);
        let Some(to_steps) =
            self.focus_goes_to_steps.take().or(is_lost.then_some(self.shows_steps))
        else {
            return;
        };
        match progress.step {
            _ if to_steps => return self.current_step().iter().for_each(refocus),
            Step::Finish if progress.is_level_up() => _ = self.save.grab_focus(),
            Step::Finish => _ = self.name.grab_focus(),
            Step::Scores => _ = self.next.grab_focus(),
            _ => self.options.emit(option_list::Input::Focus),
        }
        let ((name, origin), window) = (progress.title(&progress.step), window.clone());
        // The list takes the focus by a message, which has to arrive first.
        gtk::glib::idle_add_local_once(move || {
            announce(&window, &text::joined([name, origin], ", "))
        });
    }
}

fn set_child(bin: &adw::Bin, child: Option<&gtk::Widget>) {
    if bin.child().as_ref() != child {
        bin.set_child(child);
    }
}

fn confirm_discarding(window: &adw::Window, is_edited: Rc<Cell<bool>>) {
    let question = || {
        Question::new(
            &tr!("Discard These Choices?"),
            &tr!("They have not been saved."),
            &tr!("_Keep Building"),
        )
    };
    dialogs::confirm_closing(window, move || is_edited.get().then(question));
}
