//! Times, distances and areas.

use tr::tr;

use super::writer::Writer;
use crate::rules::compendium::{Activation, Area, Range, Shape, Span, TimeUnit};
use crate::text;
use crate::wording::display::display;

pub fn feet(distance: u32) -> String {
    tr!("{distance} ft", distance = text::grouped(distance.into()))
}

display!(Range, |range| match range {
    Range::Feet(distance) => feet(*distance),
    Range::Miles(miles) => tr!("{n} mile" | "{n} miles" % *miles),
    Range::OnSelf => tr!("self"),
    Range::Touch => tr!("touch"),
    Range::Sight => tr!("sight"),
    Range::Unlimited => tr!("unlimited"),
    Range::Special => tr!("special"),
});

display!(Area, |&Area { shape, size, width, height }| {
    let size = text::grouped(size.into());
    let plain = match shape {
        Shape::Sphere => tr!("{size}-ft-radius sphere", size),
        Shape::Cylinder => tr!("{size}-ft-radius cylinder", size),
        Shape::Circle => tr!("{size}-ft-radius circle", size),
        Shape::Emanation => tr!("{size}-ft emanation", size),
        Shape::Cone => tr!("{size}-ft cone", size),
        Shape::Cube => tr!("{size}-ft cube", size),
        Shape::Square => tr!("{size}-ft square", size),
        Shape::Line => tr!("{size}-ft line", size),
        Shape::Wall => tr!("{size}-ft wall", size),
    };
    let width = width.map(feet).map(|width| match shape {
        Shape::Wall => tr!("{width} thick", width),
        _ => tr!("{width} wide", width),
    });
    let height = height.map(|height| tr!("{height} high", height = feet(height)));
    text::joined([Some(plain), height, width].into_iter().flatten(), ", ")
});

impl Writer<'_> {
    /// As in `1 minute` or `until dispelled`.
    pub fn span(&self, span: &Span) -> String {
        let is_monster = self.entry.monster.is_some();
        match span {
            Span::Timed(amount, unit) => {
                let (amount, count) = (amount.text(), amount.text().parse::<u32>().unwrap_or(2));
                match unit {
                    TimeUnit::Round => tr!("{amount} round" | "{amount} rounds" % count, amount),
                    TimeUnit::Minute => tr!("{amount} minute" | "{amount} minutes" % count, amount),
                    TimeUnit::Hour => tr!("{amount} hour" | "{amount} hours" % count, amount),
                    TimeUnit::Day => tr!("{amount} day" | "{amount} days" % count, amount),
                    TimeUnit::Year => tr!("{amount} year" | "{amount} years" % count, amount),
                }
            }
            Span::UntilDispelled => tr!("until dispelled"),
            Span::Special => tr!("special"),
            Span::ShortRest => tr!("until a short or long rest"),
            Span::LongRest => tr!("until a long rest"),
            Span::EndOfThisTurn => tr!("until the end of this turn"),
            Span::StartOfYourNextTurn if is_monster => {
                tr!("until the start of the monster's next turn")
            }
            Span::EndOfYourNextTurn if is_monster => {
                tr!("until the end of the monster's next turn")
            }
            Span::StartOfYourNextTurn => tr!("until the start of your next turn"),
            Span::EndOfYourNextTurn => tr!("until the end of your next turn"),
            Span::StartOfTargetsNextTurn => tr!("until the start of the target's next turn"),
            Span::EndOfTargetsNextTurn => tr!("until the end of the target's next turn"),
        }
    }

    /// As in `for 1 minute` or `until dispelled`. A note explains one that is special.
    pub fn lasting(&self, span: &Span) -> String {
        match span {
            Span::Timed(..) => tr!("for {span}", span = self.span(span)),
            Span::Special => String::new(),
            _ => self.span(span),
        }
    }

    pub fn activation(&self, activation: &Activation) -> String {
        match activation {
            Activation::Action => tr!("action"),
            Activation::BonusAction => tr!("bonus action"),
            Activation::Reaction => tr!("reaction"),
            Activation::LegendaryAction => tr!("legendary action"),
            Activation::Free => tr!("no action"),
            Activation::OnHit => tr!("on a hit"),
            Activation::Trait => String::new(),
            Activation::Takes(Span::ShortRest) => tr!("a short rest"),
            Activation::Takes(Span::LongRest) => tr!("a long rest"),
            Activation::Takes(span) => self.span(span),
        }
    }
}
