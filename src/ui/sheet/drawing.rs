//! The sheet's widgets: drawing them again, turning tabs, and keeping the focus meanwhile.

use relm4::adw::prelude::*;
use relm4::{Sender, adw, gtk};

use super::changes::Snapshot;
use super::context::SheetContext;
use super::messages::Input;
use super::page::{self, Room};
use super::{header, resources};
use crate::rules::Part;
use crate::ui::send;
use crate::ui::widgets::{
    ColumnLayout, Portraits, Rendered, after_first_frame, column, focus_within, refocus,
    scroll_into_view,
};

/// Beyond the first of these widths a column grows more slowly, up to the second.
const COMFORTABLE: i32 = 600;
const WIDEST: i32 = 760;

pub struct Drawing {
    /// The toolbar goes at its top.
    pub pane: gtk::Box,
    pub banner: adw::Bin,
    pub body: adw::Bin,
    /// For the toolbar and the body, which are as wide.
    pub layouts: [ColumnLayout; 2],
    scroller: gtk::ScrolledWindow,
    portraits: Portraits,
    input: Sender<Input>,
    /// The tab in view. It stays from one character to the next.
    page: String,
    room: Room,
    /// The list is drawn first, and the sheet a frame later.
    has_begun: bool,
    rendered_banner: Option<Rendered<Input>>,
    rendered: Option<Rendered<Input>>,
}

impl Drawing {
    pub fn new(portraits: Portraits, input: &Sender<Input>) -> Self {
        let layouts = [(); 2].map(|()| ColumnLayout::new(COMFORTABLE, WIDEST));
        let body = adw::Bin::builder().layout_manager(&layouts[1]).build();
        let scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::External)
            .vexpand(true)
            .hexpand(true)
            .child(&gtk::Viewport::builder().scroll_to_focus(true).child(&body).build())
            .build();
        scroller.hadjustment().connect_page_size_notify(send(input, Input::Resized));
        let pane = column(0, &[]);
        pane.append(&scroller);
        Self {
            pane,
            banner: adw::Bin::builder().hexpand(true).build(),
            body,
            layouts,
            scroller,
            portraits,
            input: input.clone(),
            page: String::new(),
            room: Room::Ample,
            has_begun: false,
            rendered_banner: None,
            rendered: None,
        }
    }

    pub fn is_shown(&self) -> bool {
        self.rendered.is_some()
    }

    /// Whether the name needs the room that the toolbar's buttons would take. They are in its menu too.
    pub fn is_crowded(&self) -> bool {
        self.room == Room::Tight && self.rendered_banner.is_some()
    }

    pub fn begin(&mut self, context: Option<&SheetContext>) {
        self.has_begun = true;
        self.redraw(context);
    }

    /// Of the same character as before, what has changed lights up.
    pub fn show(&mut self, context: Option<&SheetContext>, old: Option<&SheetContext>) {
        let [id, old_id] = [context, old].map(|one| one.map(|one| &one.character.id));
        if id != old_id {
            self.scroller.vadjustment().set_value(0.0);
        }
        let before = self.rendered.as_ref().filter(|_| id == old_id).map(Snapshot::of);
        self.redraw(context);
        before.zip(self.rendered.as_ref()).inspect(|(before, now)| before.highlight_changes(now));
    }

    pub fn resize(&mut self, context: Option<&SheetContext>) {
        let room = Room::within(self.scroller.width());
        if std::mem::replace(&mut self.room, room) != room {
            self.redraw(context);
            self.reveal_focus();
        }
    }

    fn redraw(&mut self, context: Option<&SheetContext>) {
        let before = self.focused_place();
        let focus = || focus_within(&self.pane);
        let around: Vec<_> = std::iter::successors(focus(), WidgetExt::parent).skip(1).collect();
        let context = context.filter(|_| self.has_begun);
        let (banner, page) = context
            .map(|context| {
                let sheet = context.sheet();
                let page = page::sketch(context, &sheet, &self.page, self.room, &self.portraits);
                (header::banner(&context.character, &sheet, &self.portraits), page)
            })
            .unzip();
        Rendered::show_in(&self.body, &mut self.rendered, page, &self.input);
        Rendered::show_in(&self.banner, &mut self.rendered_banner, banner.flatten(), &self.input);
        let columns = if context.is_some_and(|context| self.room.divides(context)) { 2 } else { 1 };
        self.layouts.iter().for_each(|one| one.set_widths(COMFORTABLE * columns, WIDEST * columns));
        if let Some(before) = before.filter(|before| self.focused_place().as_ref() != Some(before))
        {
            match self.at(&before) {
                Some(control) => refocus(&control),
                // It has gone, so the focus goes to whatever is left nearest to it.
                None => {
                    let mut left = around.iter().filter(|part| part.is_ancestor(&self.body));
                    _ = left.any(|part| part.child_focus(gtk::DirectionType::TabForward));
                }
            }
        }
    }

    pub fn turn_to(&mut self, context: &SheetContext, page: String) {
        self.page = page;
        self.redraw(Some(context));
        self.scroller.vadjustment().set_value(0.0);
        self.at(&format!("page {}", self.page)).inspect(refocus);
    }

    pub fn turn(&mut self, context: &SheetContext, back: bool) {
        let pages = context.ruleset.pages();
        let now = pages.iter().position(|page| *page == self.page).unwrap_or(0);
        if pages.len() > 1 {
            let next = (now + if back { pages.len() - 1 } else { 1 }) % pages.len();
            self.turn_to(context, pages[next].to_owned());
        }
    }

    /// The control that was sketched with `placed(place)`.
    pub fn at(&self, place: &str) -> Option<gtk::Widget> {
        self.rendered_banner.iter().chain(&self.rendered).find_map(|part| part.find(place))
    }

    fn focused_place(&self) -> Option<String> {
        let focus = focus_within(&self.pane)?;
        self.rendered_banner.iter().chain(&self.rendered).find_map(|part| part.place_of(&focus))
    }

    pub fn other_message(&self, widget: &gtk::Widget) -> Option<Input> {
        self.rendered.as_ref()?.other_message(widget)
    }

    /// Says whether the sheet has a field for damage.
    pub fn focus_amount(&mut self, context: &SheetContext) -> bool {
        let rules = &context.ruleset;
        let section = rules.sheet.iter().find(|section| section.parts.contains(&Part::Health));
        let Some(section) = section.filter(|_| rules.health.is_some()) else { return false };
        if self.at(resources::AMOUNT).is_none() {
            self.turn_to(context, section.page.clone());
        }
        self.at(resources::AMOUNT).inspect(refocus);
        self.reveal_focus();
        true
    }

    /// Scrolls to the control that has the focus, once it has been laid out.
    fn reveal_focus(&self) {
        let body = self.body.clone();
        after_first_frame(&self.scroller, move || {
            focus_within(&body).inspect(|focus| scroll_into_view(focus, 90.0));
        });
    }
}
