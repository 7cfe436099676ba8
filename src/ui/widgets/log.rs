//! A game's log: text that the keyboard and a screen reader can move through.

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, gtk};
use tr::tr;

use super::{Named, art, on_keys};
use crate::ui::actions::{Action, GameAction};

/// One event, with the name of its picture.
#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub art: &'static str,
    pub text: String,
}

pub struct Log {
    lines: Vec<LogLine>,
    /// Sets a picture level with the words, and not on their baseline.
    lowered: gtk::TextTag,
}

const ICON: i32 = 18;

#[relm4::component(pub)]
impl Component for Log {
    type Init = ();
    /// Every line. Only what is new is added, so a reader keeps their place.
    type Input = Vec<LogLine>;
    type Output = ();
    type CommandOutput = ();

    view! {
           gtk::ScrolledWindow {
               // GTK 4.8 may lay new lines out while it draws them, and a scroll bar then misses its layout.
               set_policy: (gtk::PolicyType::External, gtk::PolicyType::External),
               set_min_content_height: 72,
               set_vexpand: true,
               set_overflow: gtk::Overflow::Hidden,
               set_css_classes: &["card", "log"],

               #[name = "view"]
               gtk::TextView {
                   set_editable: false,
                   set_accepts_tab: false,
                   set_wrap_mode: gtk::WrapMode::WordChar,
                   set_pixels_below_lines: 4,
    set_indent: -(ICON + 6),
                   set_left_margin: 12,
                   set_right_margin: 12,
                   set_top_margin: 8,
                   set_bottom_margin: 4,
                   set_spoken: &tr!("Game log"),
               },
           }
       }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let lowered = gtk::TextTag::builder().rise(-4 * gtk::pango::SCALE).build();
        let model = Self { lines: Vec::new(), lowered };
        let widgets = view_output!();
        widgets.view.buffer().tag_table().add(&model.lowered);
        // Even a read-only text view swallows Space.
        let play = |view: &gtk::Widget| {
            view.activate_action(&Action::Game(GameAction::Play).name(), None).unwrap_or(())
        };
        on_keys(&widgets.view, "space", play).set_propagation_phase(gtk::PropagationPhase::Capture);
        // Lines are laid out bit by bit, so the end is followed as it moves, unless somebody is reading.
        let view = widgets.view.downgrade();
        root.vadjustment().connect_changed(move |range| {
            if view.upgrade().is_some_and(|view| !view.has_focus()) {
                let range = range.clone();
                gtk::glib::idle_add_local_once(move || range.set_value(range.upper()));
            }
        });
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        lines: Vec<LogLine>,
        _: ComponentSender<Self>,
        root: &Self::Root,
    ) {
        let buffer = widgets.view.buffer();
        if lines == self.lines {
            return;
        }
        if !lines.starts_with(&self.lines) {
            buffer.set_text("");
            self.lines.clear();
        }
        let (theme, scale) = (gtk::IconTheme::for_display(&root.display()), root.scale_factor());
        let mut end = buffer.end_iter();
        for (at, LogLine { art, text }) in lines.iter().enumerate().skip(self.lines.len()) {
            let flags = gtk::IconLookupFlags::empty();
            let icon = theme.lookup_icon(
                &art::icon(art),
                &[],
                ICON,
                scale,
                gtk::TextDirection::Ltr,
                flags,
            );
            buffer.insert(&mut end, if at > 0 { "\n" } else { "" });
            buffer.insert_paintable(&mut end, &icon);
            buffer.apply_tag(&self.lowered, &buffer.iter_at_offset(end.offset() - 1), &end);
            buffer.insert(&mut end, &format!("\u{2002}{text}"));
        }
        self.lines = lines;
        root.vadjustment().set_value(f64::MAX);
    }
}
