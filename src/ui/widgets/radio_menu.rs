//! A section of a menu in which one of several values is chosen.

use relm4::gtk::{self, gio, prelude::*};

pub struct RadioMenu<T: 'static> {
    pub section: gio::Menu,
    action: gio::SimpleAction,
    options: &'static [(T, &'static str)],
}

impl<T: Copy + PartialEq> RadioMenu<T> {
    /// The section works in any menu within `scope`. It marks only what [`RadioMenu::show`] says.
    pub fn new(
        scope: &impl IsA<gtk::Widget>,
        name: &str,
        options: &'static [(T, &'static str)],
        picked: impl Fn(T) + 'static,
    ) -> Self {
        let section = gio::Menu::new();
        for (position, (_, label)) in (0_u32..).zip(options) {
            let item = gio::MenuItem::new(Some(label), None);
            item.set_action_and_target_value(
                Some(&format!("{name}.pick")),
                Some(&position.to_variant()),
            );
            section.append_item(&item);
        }
        let first = 0_u32.to_variant();
        let action = gio::SimpleAction::new_stateful("pick", Some(first.type_()), &first);
        action.connect_activate(move |_, target| {
            if let Some((value, _)) =
                target.and_then(|target| options.get(target.get::<u32>()? as usize))
            {
                picked(*value);
            }
        });
        let group = gio::SimpleActionGroup::new();
        group.add_action(&action);
        scope.insert_action_group(name, Some(&group));
        Self { section, action, options }
    }

    pub fn show(&self, chosen: T) {
        let position = self.options.iter().position(|(value, _)| *value == chosen).unwrap_or(0);
        self.action.set_state(&(position as u32).to_variant());
    }
}
