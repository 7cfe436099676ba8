//! A section of a menu in which one of several values is chosen.

use relm4::gtk::{self, gio, prelude::*};

pub struct RadioMenu<T> {
    pub section: gio::Menu,
    action: gio::SimpleAction,
    values: Vec<T>,
}

impl<T: Copy + PartialEq + 'static> RadioMenu<T> {
    /// The section works in any menu within `scope`. It marks only what [`RadioMenu::show`] says.
    pub fn new(
        scope: &impl IsA<gtk::Widget>,
        name: &str,
        options: &[(T, String)],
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
        let values: Vec<T> = options.iter().map(|(value, _)| *value).collect();
        let offered = values.clone();
        action.connect_activate(move |_, target| {
            if let Some(value) =
                target.and_then(|target| offered.get(target.get::<u32>()? as usize))
            {
                picked(*value);
            }
        });
        let group = gio::SimpleActionGroup::new();
        group.add_action(&action);
        scope.insert_action_group(name, Some(&group));
        Self { section, action, values }
    }

    pub fn show(&self, chosen: T) {
        let position = self.values.iter().position(|value| *value == chosen).unwrap_or(0);
        self.action.set_state(&(position as u32).to_variant());
    }
}
