//! Which art stands for what, and a weapon drawn with its layers.

use std::f64::consts::TAU;

use relm4::gtk::prelude::*;
use relm4::gtk::{self, cairo};

use crate::games::adventure::{Door, Event, Fight, HeldWeapon, Item, Outcome, WeaponKind};

/// Up to this many layers each get a band. Beyond it, each kind gets one as wide as its share.
const MOST_BANDS: usize = 16;

/// A door's guard, or else the door.
pub fn door(door: &Door) -> &'static str {
    door.guard.map_or("door", |guard| guard.kind.id())
}

/// The picture beside an event in the log.
pub fn event(event: &Event) -> &'static str {
    match *event {
        Event::Offered { item } | Event::Answered { item, .. } => item.id(),
        Event::Ate { food } | Event::Wielded { food } => food.item.id(),
        Event::Enhanced { enhancement, .. } => enhancement.item.id(),
        Event::TookSword { .. } | Event::Mended { .. } => "sword",
        Event::OpenedJar { .. } => "jar",
        Event::Poisoned => "poison",
        Event::Entered { .. } => "door",
        Event::Fought(Fight { monster, .. }) | Event::Charmed { monster } => monster.kind.id(),
        Event::Descended { .. } | Event::Hungered { .. } => "stairs",
        Event::Ended { outcome: Outcome::Won } => "trophy",
        Event::Ended { .. } => "grave",
        Event::TookRelic { relic } | Event::Improved { relic, .. } => relic.id(),
        Event::Healed { source, .. } => source.map_or("heart", Item::id),
        Event::Unwrapped { .. } => "forge",
        Event::Sacrificed { .. } => "altar",
        Event::Cooked { .. } => "kitchen",
    }
}

fn paint(cr: &cairo::Context, rgb: u32) {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|byte| f64::from(byte) / 255.0);
    cr.set_source_rgb(red, green, blue);
}

fn colour(item: Item) -> u32 {
    match item {
        Item::Iron => 0x77_8292,
        Item::Gold => 0xF2_B52E,
        Item::Diamond => 0x58_C4E8,
        Item::Magic => 0x9D_72E6,
        Item::Flame => 0xF0_6A24,
        Item::Frost => 0xBD_EBFA,
        Item::Fang => 0xB8_2E4A,
        Item::Bread => 0xD9_A45B,
        Item::Sword => 0xCF_D8E3,
        _ => 0xC2_5A36,
    }
}

/// The base weapon at the handle, and each later layer nearer the tip.
pub fn weapon(arm: WeaponKind, weapon: &HeldWeapon) -> gtk::DrawingArea {
    let mut bands: Vec<(Item, f64)> =
        weapon.layers().take(MOST_BANDS + 1).map(|item| (item, 1.0)).collect();
    if bands.len() > MOST_BANDS {
        let all = weapon.layer_count() as f64;
        bands = weapon
            .layer_groups()
            .iter()
            .map(|layers| (layers.item, (layers.count as f64 / all).max(0.06)))
            .collect();
    }
    bands.reverse();
    let is_cracked = weapon.wear.damage > 0;
    let area = gtk::DrawingArea::builder()
        .content_height(44)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
    area.set_draw_func(move |_, cr, width, _| {
        draw(cr, arm, &bands, is_cracked, f64::from(width).min(320.0)).unwrap_or(())
    });
    area
}

fn draw(
    cr: &cairo::Context,
    arm: WeaponKind,
    bands: &[(Item, f64)],
    is_cracked: bool,
    width: f64,
) -> Result<(), cairo::Error> {
    const START: f64 = 44.0;
    cr.translate(0.0, 22.0);
    cr.set_line_cap(cairo::LineCap::Round);
    // It grows with its first layers, until it fills the room.
    let tip = (START + 90.0 + 22.0 * bands.len() as f64).min(width - 2.0);
    let outline = || {
        cr.move_to(START, if arm == WeaponKind::Sword { -9.0 } else { -5.0 });
        if arm == WeaponKind::Sword {
            for (x, y) in [(tip - 20.0, -9.0), (tip, 0.0), (tip - 20.0, 9.0), (START, 9.0)] {
                cr.line_to(x, y);
            }
        } else {
            cr.curve_to(START + 30.0, -8.0, START + 30.0, -20.0, tip - 20.0, -20.0);
            cr.arc(tip - 20.0, 0.0, 20.0, -TAU / 4.0, TAU / 4.0);
            cr.curve_to(START + 30.0, 20.0, START + 30.0, 8.0, START, 5.0);
        }
        cr.close_path();
    };
    let stroke = |rgb, thickness, (x, y): (f64, f64), (to_x, to_y): (f64, f64)| {
        paint(cr, rgb);
        cr.set_line_width(thickness);
        cr.move_to(x, y);
        cr.line_to(to_x, to_y);
        cr.stroke()
    };
    if arm == WeaponKind::Ham {
        stroke(0xDC_C8A4, 9.0, (12.0, 0.0), (START, 0.0))?;
        stroke(0xDC_C8A4, 12.0, (9.0, -5.0), (9.0, 5.0))?;
    }

    cr.save()?;
    outline();
    cr.clip();
    let (whole, mut x) = (bands.iter().map(|(_, share)| share).sum::<f64>(), START);
    for (item, share) in bands {
        paint(cr, colour(*item));
        cr.rectangle(x, -22.0, tip - x, 44.0);
        cr.fill()?;
        stroke(0xFF_FFFF, 1.0, (x, -22.0), (x, 22.0))?;
        x += (tip - START) * share / whole;
    }
    cr.set_source_rgba(0.0, 0.0, 0.0, 0.14);
    cr.rectangle(0.0, if arm == WeaponKind::Sword { 0.0 } else { 8.0 }, tip, 22.0);
    cr.fill()?;
    if is_cracked {
        let x = START + (tip - START) * 0.6;
        for (across, down) in [(2.0, -22.0), (-3.0, -6.0), (4.0, -1.0), (-2.0, 4.0), (3.0, 8.0)] {
            cr.line_to(x + across, down);
        }
        paint(cr, 0x2B_2623);
        cr.set_line_width(2.0);
        cr.stroke()?;
    }
    cr.restore()?;
    outline();
    cr.set_source_rgba(0.0, 0.0, 0.0, 0.3);
    cr.set_line_width(1.0);
    cr.stroke()?;

    if arm == WeaponKind::Sword {
        stroke(0x7A_4B2A, 8.0, (10.0, 0.0), (START - 4.0, 0.0))?;
        stroke(0xD9_9A1C, 13.0, (8.0, 0.0), (8.1, 0.0))?;
        stroke(0xD9_9A1C, 7.0, (START - 2.0, -16.0), (START - 2.0, 16.0))?;
    }
    Ok(())
}
