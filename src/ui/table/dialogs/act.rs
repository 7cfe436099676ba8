//! Picking the targets of an action, and whatever else it needs.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use super::targets::Targets;
use crate::dice::Seed;
use crate::fight::{Act, Creature, Fight, Means, Move, Offer, Standing, Step, Whom};
use crate::roster::{CharacterId, UseRequest};
use crate::rules::compendium::Activation;
use crate::rules::{Casting, Payment, PowerKind, Sheet, Usable, Way};
use crate::text::{self, joined};
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::table::creature::offer_numbers;
use crate::ui::widgets::{Labelled, Named, clipped, column, drop_down, on_digits, paragraph};
use crate::wording::sheet::numbers;

pub struct Acting {
    pub fight: Fight,
    pub creature: Creature,
    pub offer: Offer,
    pub last_targets: Vec<CharacterId>,
}

pub struct ActDialog {
    acting: Acting,
    frame: FormFrame,
    targets: Targets,
    /// Each is there only if there is something to pick.
    way: Option<gtk::DropDown>,
    option: Option<(gtk::DropDown, Vec<SmolStr>)>,
    mode: Option<(gtk::DropDown, Vec<String>)>,
    attacks: Option<gtk::DropDown>,
    points: Option<gtk::SpinButton>,
    riders: Vec<(gtk::CheckButton, UseRequest)>,
    /// Further damage that counts if the game master says so.
    questions: Vec<(gtk::CheckButton, SmolStr)>,
    anyway: gtk::CheckButton,
}

#[derive(Clone, Debug)]
pub enum Input {
    Toggled(usize),
    Digit(u8),
    Submit,
}

#[relm4::component(pub)]
impl Component for ActDialog {
    type Init = Acting;
    type Input = Input;
    type Output = Move;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(480) -> adw::Window { set_title: Some(&text::name(&model.acting.offer.name, 40)) },
        body = column(8, &[]) -> gtk::Box {
            append: &paragraph(&about, &["dim-label"]),
            append: &model.targets.widget,
            append: &fields.grid,
            append: &checks,
        }
    }

    fn init(
        acting: Acting,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, creature) = (sender.input_sender(), acting.creature.clone());
        let (sheet, offer, mut fields, checks) =
            (creature.sheet(), &acting.offer, Labelled::new("cu"), column(0, &[]));
        let about =
            joined([text::name(creature.name(), 60), offer_numbers(offer, &sheet, false)], " · ");
        let note = offer.usable.as_ref().map_or("", |one| &one.action().note);
        let about = joined([&*about, text::head(note, 400)], "\n");
        let mut pick = |title: String, options: Vec<String>, first| {
            (options.len() > 1).then(|| fields.add(&title, drop_down(&title, options, first)))
        };
        let way = pick(tr!("Pay with"), offer.ways.iter().map(ToString::to_string).collect(), 0);
        let options: Vec<SmolStr> =
            offer.usable.iter().flat_map(|one| one.action().options()).cloned().collect();
        let option =
            pick(tr!("Choose"), options.iter().map(|one| text::capitalised(one)).collect(), 0);
        let count = if offer.usable.is_none() { offer.attacks(&sheet) as usize } else { 0 };
        let attacks = pick(
            tr!("Attacks"),
            (1..=count).map(|count| count.to_string()).collect(),
            count.saturating_sub(1),
        );
        let modes = modes(offer, &sheet);
        let mode = pick(
            tr!("Roll"),
            [tr!("As the rules call for")].into_iter().chain(modes.clone()).collect(),
            0,
        );
        let pool =
            offer.usable.as_ref().filter(|one| one.action().any_number).and(offer.ways.first());
        let points = pool.map(|way| {
            fields.add(
                &tr!("Points"),
                gtk::SpinButton::with_range(
                    1.0,
                    way.times_affordable().clamp(1, 1_000) as f64,
                    1.0,
                ),
            )
        });
        let check = |words: &str, is_on| {
            let check =
                gtk::CheckButton::builder().child(&clipped(words, &[])).active(is_on).build();
            check.set_spoken(words);
            checks.append(&check);
            check
        };
        let used = acting
            .fight
            .encounter
            .combatant(creature.id())
            .map_or(&[][..], |one| &one.used_this_turn);
        let riders = riders(offer, &sheet, used)
            .into_iter()
            .map(|(words, is_on, request)| (check(&words, is_on), request))
            .collect();
        let questions = offer.usable.iter().flat_map(|one| one.action().questions());
        let questions = questions
            .map(|only| (check(&tr!("More damage {when}", when = only), false), only.into()))
            .collect();
        let anyway = check(&tr!("Anyway: spend nothing, and let no rule stand in the way"), false);
        anyway.set_visible(
            !offer.is_ready || !sheet.can_act() || creature.standing() != Standing::Up,
        );
        let (all, guess) = acting.candidates(&sheet);
        let (on_toggle, on_digit) = (input.clone(), input.clone());
        let targets = Targets::new(&all, &guess, "", move |at| on_toggle.emit(Input::Toggled(at)));
        on_digits(&targets.widget, move |digit| on_digit.emit(Input::Digit(digit)));
        let frame = FormFrame::new(&root, &tr!("_Use"), input, Input::Submit);
        frame.submit_on_enter(input, Input::Submit);
        let (option, mode) = (option.map(|one| (one, options)), mode.map(|one| (one, modes)));
        let model = Self {
            acting,
            frame,
            targets,
            way,
            option,
            mode,
            attacks,
            points,
            riders,
            questions,
            anyway,
        };
        let widgets = view_output!();
        model.frame.fill(
            &widgets.body,
            model
                .targets
                .first()
                .map_or(widgets.body.upcast_ref::<gtk::Widget>(), |one| one.upcast_ref()),
        );
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        let most = self.acting.offer.most_targets(&self.acting.creature.sheet(), self.way());
        match message {
            Input::Toggled(at) => self.targets.note(at, most),
            Input::Digit(digit) => self.targets.press(digit, most),
            Input::Submit => {
                let (act, Acting { fight, offer, .. }) = (self.act(), &self.acting);
                let needs_target = act.targets.is_empty() && offer.whom != Whom::Oneself;
                let made = Move::Act(act);
                let tried = match needs_target {
                    true => Err(crate::fight::FightError::NeedsTarget(offer.name.clone())),
                    false => fight.clone().take(&Step::new(made.clone(), Seed::new(""))),
                };
                self.anyway
                    .set_visible(self.anyway.is_visible() || tried.is_err() && !needs_target);
                self.frame.finish(tried.map(|_| made), sender.output_sender());
            }
        }
    }
}

impl ActDialog {
    fn way(&self) -> Option<&Way> {
        self.acting.offer.ways.get(self.way.as_ref().map_or(0, |way| way.selected() as usize))
    }

    fn act(&self) -> Act {
        let Acting { creature, offer, .. } = &self.acting;
        let mut means = self.way().map_or(offer.means.clone(), |way| offer.paid_by(way));
        if let Means::Action(request) = &mut means {
            request.option = self
                .option
                .as_ref()
                .and_then(|(picked, all)| all.get(picked.selected() as usize))
                .cloned();
            request.asked = ticked(&self.questions);
            request.times = self.points.as_ref().map(|points| {
                points.update();
                points.value_as_int().unsigned_abs()
            });
        }
        let mode = self
            .mode
            .as_ref()
            .and_then(|(picked, all)| all.get((picked.selected() as usize).checked_sub(1)?));
        Act {
            attacks: self.attacks.as_ref().map(|picked| picked.selected().saturating_add(1)),
            riders: ticked(&self.riders),
            mode: mode.cloned(),
            anyway: self.anyway.is_active(),
            ..Act::new(creature.id().clone(), means, self.targets.ids())
        }
    }
}

fn ticked<T: Clone>(all: &[(gtk::CheckButton, T)]) -> Vec<T> {
    all.iter().filter(|(check, _)| check.is_active()).map(|(_, value)| value.clone()).collect()
}

impl Acting {
    /// Whom it can be for, with the likely side first, and the best guess among them.
    fn candidates(&self, sheet: &Sheet) -> (Vec<Creature>, Vec<CharacterId>) {
        let (fight, own) = (&self.fight, self.creature.id());
        let side = fight.encounter.combatant(own).map(|one| one.side);
        let raises = self.offer.usable.as_ref().is_some_and(|one| one.action().raises_the_dead());
        let is_likely =
            |other| (Some(other) == side) == (raises || self.offer.whom == Whom::Friends);
        let mut all: Vec<_> = fight
            .combatants()
            .filter(|(_, one)| {
                self.offer.whom != Whom::Oneself && (one.standing() == Standing::Dead) == raises
            })
            .collect();
        all.retain(|(one, _)| one.id != *own || self.offer.whom == Whom::Friends);
        all.sort_by_key(|(one, _)| !is_likely(one.side));
        let likely = || all.iter().filter(|(one, _)| is_likely(one.side)).map(|(_, one)| one);
        let guess = match self.offer.whom {
            Whom::Friends => likely().min_by_key(|one| {
                (one.health().map(|(now, most)| now * 100 / most.max(1)), one.id() != own)
            }),
            _ => likely().min_by_key(|one| {
                (one.standing() != Standing::Up, !self.last_targets.contains(one.id()))
            }),
        };
        // Who is in an area is for the game master to say.
        let guess = guess.filter(|_| {
            self.offer.most_targets(sheet, None).is_some()
                || self.offer.usable.as_ref().is_some_and(|one| one.action().area.is_none())
        });
        (
            all.iter().map(|(_, one)| (*one).clone()).collect(),
            guess.map(|one| one.id().clone()).into_iter().collect(),
        )
    }
}

/// The other ways to roll its attack, or in a game with no such roll a weapon's damage.
fn modes(offer: &Offer, sheet: &Sheet) -> Vec<String> {
    let has_attack = |one: &Usable| {
        one.action().attack.is_some() || offer.attacks(sheet) > 1 || one.action().strikes.is_some()
    };
    let modes = match (&offer.means, &offer.usable) {
        (Means::Weapon(id), _) => sheet
            .weapon(id)
            .ok()
            .and_then(|one| sheet.modes(&sheet.to_hit(&one).or(sheet.damage(&one))?.0)),
        (_, Some(usable)) if has_attack(usable) => {
            sheet.rules.rolls.first().map(|kind| kind.modes.iter().collect())
        }
        _ => None,
    };
    modes.into_iter().flatten().map(|mode| mode.name.clone()).collect()
}

/// What can join a weapon's hit, each with its words and whether it is ticked to begin with, as
/// what costs nothing and comes once a turn is. A mastery such as Cleave is not, since it is for a
/// further attack.
fn riders(offer: &Offer, sheet: &Sheet, used: &[SmolStr]) -> Vec<(String, bool, UseRequest)> {
    let Some(weapon) =
        (if let Means::Weapon(id) = &offer.means { sheet.weapon(id).ok() } else { None })
    else {
        return Vec::new();
    };
    let mut all = Vec::new();
    for usable in sheet
        .riders(Some(&weapon))
        .iter()
        .filter(|one| !used.contains(&one.key()))
        .filter(|one| one.action().is_rider() || one.action().damage().next().is_some())
    {
        let (action, mut ways) = (usable.action(), sheet.ways(usable));
        ways.retain(Way::is_affordable);
        for way in ways.iter().take(if action.scales() { 3 } else { 1 }) {
            let is_usual = way.costs.is_empty()
                && action.is_once_a_turn()
                && !matches!(usable.power.kind, PowerKind::Mastery)
                && action.activation == Activation::OnHit
                && action.save.is_none();
            let casting = Casting { weapon: Some(&weapon), ..Casting::plain(usable, way) };
            let cost = if way.costs.is_empty() {
                String::new()
            } else {
                joined(way.costs.iter().map(ToString::to_string), ", ")
            };
            let slot = matches!(way.payment, Payment::Slot(_)).then_some(way.slot);
            let request =
                UseRequest { payment: way.payment.clone(), slot, ..UseRequest::of(usable) };
            let when = Some(&action.trigger)
                .filter(|trigger| !trigger.is_empty())
                .map_or(String::new(), |trigger| tr!("When {trigger}", trigger));
            all.push((
                joined([usable.name().into(), numbers(sheet, &casting, true), cost, when], " · "),
                is_usual && action.forgoes_dice.is_none(),
                request,
            ));
        }
    }
    all
}
