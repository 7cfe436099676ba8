//! Who is selected in the list, and which row the keys act on.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use crate::roster::{Character, CharacterId, Listing};
use crate::ui::widgets::{SelectionMove, SeveralEvent};

/// Only those who are listed are selected, and somebody always is unless the list is empty. It is
/// cheap to copy.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    listing: Listing,
    ids: Rc<HashSet<CharacterId>>,
    /// The row with the focus, which need not be selected.
    cursor: usize,
    /// The row that Shift extends from.
    anchor: usize,
    /// The selected row whose sheet is in view.
    shown: usize,
}

impl Selection {
    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn count(&self) -> usize {
        self.ids.len()
    }

    pub fn shown(&self) -> Option<&Arc<Character>> {
        self.listing.get(self.shown)
    }

    pub fn has(&self, row: usize) -> bool {
        self.id_at(row).is_some_and(|id| self.ids.contains(id))
    }

    pub fn is_heading(&self, row: usize) -> bool {
        row < self.listing.len() && self.listing.get(row).is_none()
    }

    /// Whether it is only the row that the cursor is on.
    pub fn is_plain(&self) -> bool {
        self.count() <= 1 && self.cursor == self.shown
    }

    /// Each who is selected, in the order of the list.
    pub fn ids(&self) -> Vec<CharacterId> {
        if self.count() <= 1 {
            return self.ids.iter().cloned().collect();
        }
        let mut left: HashSet<&CharacterId> = self.ids.iter().collect();
        self.ids_in(0..=self.listing.len()).filter(|id| left.remove(id)).cloned().collect()
    }

    /// The row that a move leads to. It passes over a heading.
    pub fn row_after(&self, step: SelectionMove) -> usize {
        let row = match step {
            SelectionMove::By(rows) => self.cursor.saturating_add_signed(rows),
            SelectionMove::To(row) => row,
        };
        match row.min(self.listing.len().saturating_sub(1)) {
            row if !self.is_heading(row) => row,
            heading if heading > 0 && matches!(step, SelectionMove::By(..0)) => heading - 1,
            heading => heading + 1,
        }
    }

    pub fn take(&mut self, event: SeveralEvent) {
        use SelectionMove::To;
        match event {
            SeveralEvent::Toggle(To(row)) if self.is_heading(row) => self.select_group(row, true),
            SeveralEvent::Menu(To(row), _) if self.is_heading(row) => self.select_group(row, false),
            SeveralEvent::Extend { to, adds } => self.extend(self.row_after(to), adds),
            SeveralEvent::MoveCursor(to) => self.cursor = self.row_after(to),
            SeveralEvent::Toggle(to) => self.toggle(self.row_after(to)),
            SeveralEvent::SelectAll => self.add_all(|_| true),
            // A menu is for all who are selected, unless it is asked for on somebody else.
            SeveralEvent::Menu(to, _) => match self.row_after(to) {
                row if self.has(row) => self.cursor = row,
                row => self.select_only(row),
            },
        }
    }

    pub fn select_only(&mut self, row: usize) {
        self.ids = Rc::new(self.id_at(row).cloned().into_iter().collect());
        (self.cursor, self.anchor, self.shown) = (row, row, row);
    }

    /// Leaves only the character whose sheet is in view.
    pub fn drop_to_one(&mut self) {
        self.select_only(self.shown);
    }

    /// Selects everybody under the heading in `row`, and with `adds` keeps those who were selected.
    pub fn select_group(&mut self, row: usize, adds: bool) {
        if let Some(rows) = self.listing.group_of(row).map(|group| group.rows.clone()) {
            self.anchor = rows.end - 1;
            self.extend(rows.start, adds);
        }
    }

    /// Selects from the anchor to `row`, and with `adds` keeps those who were selected.
    fn extend(&mut self, row: usize, adds: bool) {
        let run = self.ids_in(self.anchor.min(row)..=self.anchor.max(row));
        self.ids = Rc::new(run.chain(self.ids.iter().filter(|_| adds)).cloned().collect());
        (self.cursor, self.shown) = (row, row);
    }

    /// The last who is selected stays so.
    fn toggle(&mut self, row: usize) {
        let Some(id) = self.id_at(row).cloned() else { return };
        (self.cursor, self.anchor) = (row, row);
        let ids = Rc::make_mut(&mut self.ids);
        if ids.insert(id.clone()) {
            self.shown = row;
        } else if ids.len() > 1 {
            ids.remove(&id);
            self.shown = self.selected_near(self.shown).unwrap_or(row);
        }
    }

    /// Carries the selection over to another listing, and shows `wanted` if they are in it. If
    /// nobody who was selected is left, the row `fallback` is.
    pub fn relist(&mut self, listing: Listing, wanted: Option<&CharacterId>, fallback: usize) {
        let follow = |row| listing.position(self.id_at(row)?, row);
        let [cursor, anchor, shown] = [self.cursor, self.anchor, self.shown].map(follow);
        let wanted = wanted.and_then(|id| listing.position(id, self.shown));
        self.listing = listing;
        let kept = match wanted.or(shown) {
            Some(row) if self.has(row) => Some(row),
            None if self.count() > 1 => self.selected_near(fallback),
            _ => None,
        };
        let Some(row) = kept else {
            return self.select_only(wanted.unwrap_or(self.row_after(SelectionMove::To(fallback))));
        };
        if self.count() > 1 {
            let listed = self.ids_in(0..=self.listing.len()).filter(|id| self.ids.contains(id));
            self.ids = Rc::new(listed.cloned().collect());
        }
        let cursor = cursor.filter(|_| kept == shown);
        (self.cursor, self.anchor, self.shown) =
            (cursor.unwrap_or(row), anchor.unwrap_or(row), row);
    }

    /// Also selects everybody who is listed and passes `test`.
    pub fn add_all(&mut self, test: impl Fn(&CharacterId) -> bool) {
        let passing = self.ids_in(0..=self.listing.len()).filter(|id| test(id));
        self.ids = Rc::new(passing.chain(self.ids.iter()).cloned().collect());
    }

    fn selected_near(&self, row: usize) -> Option<usize> {
        (0..self.listing.len()).filter(|at| self.has(*at)).min_by_key(|at| at.abs_diff(row))
    }

    fn id_at(&self, row: usize) -> Option<&CharacterId> {
        self.listing.get(row).map(|character| &character.id)
    }

    fn ids_in(&self, rows: RangeInclusive<usize>) -> impl Iterator<Item = &CharacterId> {
        rows.filter_map(|row| self.id_at(row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::{Catalogue, Order, Query, sample};

    /// Ann and Bo are tagged `x`, Bo and Cy `y`, and Dan not at all.
    fn catalogue() -> Arc<Catalogue> {
        let members = [("Ann", "x"), ("Bo", "x y"), ("Cy", "y"), ("Dan", "")];
        let tagged = (1..).zip(members).map(|(id, (name, tags))| {
            let tags = tags.split_whitespace().map(str::to_owned).collect();
            Arc::new(Character { tags, ..(*sample(id, name)).clone() })
        });
        Catalogue::new(tagged.collect(), Order::Name).into()
    }

    fn selection_in(listing: Listing) -> Selection {
        let mut selection = Selection::default();
        selection.relist(listing, None, 0);
        selection
    }

    fn names(selection: &Selection) -> String {
        let name = |id: &CharacterId| catalogue().roster().get(id).unwrap().name.clone();
        selection.ids().iter().map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_run_grows_and_shrinks_about_its_anchor() {
        let mut selection = selection_in(Listing::new(catalogue(), &Query::default()));
        selection.select_only(1);
        selection.extend(3, false);
        assert_eq!(names(&selection), "Bo Cy Dan");
        selection.extend(0, false);
        assert_eq!(names(&selection), "Ann Bo");
    }

    #[test]
    fn the_sheet_is_always_of_somebody_who_is_selected() {
        let mut selection = selection_in(Listing::new(catalogue(), &Query::default()));
        selection.toggle(2);
        assert_eq!(selection.shown().unwrap().name, "Cy");
        selection.toggle(2);
        selection.toggle(0);
        assert_eq!((names(&selection).as_str(), &*selection.shown().unwrap().name), ("Ann", "Ann"));
    }

    #[test]
    fn those_whom_a_search_hides_are_no_longer_selected() {
        let mut selection = selection_in(Listing::new(catalogue(), &Query::default()));
        selection.take(SeveralEvent::SelectAll);
        selection.relist(Listing::new(catalogue(), &Query::new("#y")), None, 0);
        selection.relist(Listing::new(catalogue(), &Query::default()), None, 0);
        assert_eq!(names(&selection), "Bo Cy");
        selection.relist(Listing::new(catalogue(), &Query::new("nobody")), None, 0);
        assert_eq!(selection.count(), 0);
    }

    #[test]
    fn moves_pass_over_headings_and_somebody_under_two_is_selected_once() {
        let mut selection = selection_in(Listing::by_tag(catalogue(), &Query::default()));
        assert_eq!((selection.cursor(), selection.row_after(SelectionMove::By(-1))), (1, 1));
        selection.select_only(2);
        assert_eq!(selection.row_after(SelectionMove::By(1)), 4);
        selection.select_group(3, false);
        assert_eq!(selection.row_after(SelectionMove::By(-1)), 2);
        assert_eq!(names(&selection), "Bo Cy");
        selection.take(SeveralEvent::SelectAll);
        assert_eq!(names(&selection), "Ann Bo Cy Dan");
    }
}
