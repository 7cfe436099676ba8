//! Attributes as bars, beside the shape that they make.

use relm4::gtk;
use tr::tr;

use super::cards::Cards;
use super::pieces::{Piece, bar, clipped, grid, label, row};
use super::radar::radar;
use crate::text;

pub fn card(cards: &Cards) -> Piece {
    let (mut cells, mut spokes) = (Vec::new(), Vec::new());
    for (line, scored) in cards.character.scores(cards.sheet).enumerate() {
        let name = text::name(scored.name(), 20);
        cells.push(clipped(&name).at(0, line));
        let value = |shown: &str| {
            let value = label(shown).centred().class(&["score"]);
            value.fixed((), |value: &gtk::Label, ()| value.set_width_chars(3))
        };
        let (Some(attribute), Some(at)) =
            (scored.attribute, cards.sheet.rules.value_at(scored.key))
        else {
            cells.push(value(&scored.score.to_string()).at(2, line));
            continue;
        };
        let fraction = attribute.fraction(scored.score);
        let spoken = tr!(
            "{name} {score}, on a scale from {least} to {most}",
            name,
            score = scored.score,
            least = attribute.min,
            most = attribute.max
        );
        cells.push(bar(fraction, true).wide().middle().spoken_tooltip(&spoken).at(1, line));
        cells.push(cards.value(at, None, value).class(&["flat"]).at(2, line));
        spokes.push((text::line(text::head(&attribute.short, 5)).into_owned(), fraction));
    }
    row(16)
        .class(&["card", "padded"])
        .and(grid((12, 2), false).wide().middle().holding(cells))
        .holding((cards.roomy && spokes.len() >= 3).then(|| radar(spokes)))
}
