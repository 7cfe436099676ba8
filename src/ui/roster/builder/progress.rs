//! A character on their way through the builder: the steps that there are, and the one in view.

use std::sync::Arc;

use smol_str::SmolStr;
use tr::tr;

use crate::roster::{BuildAction, BuildError, Builder, Character, Reopened};
use crate::rules::{Asks, BuildChoice, BuildOption, Class, PROFESSION};
use crate::text;
use crate::wording::building::{choice_name, choice_origin, picks};

const MOST_UNDONE: usize = 200;

#[derive(Clone, Debug)]
pub enum Purpose {
    /// With whether the form has given them a class and scores already.
    Create {
        is_begun: bool,
    },
    Change(Arc<Character>),
    LevelUp(Arc<Character>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The ready-made characters.
    Start,
    Choice(SmolStr),
    Levels,
    Scores,
    Finish,
}

pub struct Progress {
    pub builder: Builder,
    pub purpose: Purpose,
    pub choices: Vec<BuildChoice>,
    pub step: Step,
    /// The class that was last given a level.
    pub latest_class: Option<SmolStr>,
    /// Until the player sets them, the scores follow the class.
    pub has_own_scores: bool,
    /// The name of the method that gave them.
    pub score_method: String,
    /// In a level-up, whether the choices of earlier levels are listed too.
    pub shows_earlier: bool,
    opened_with: Character,
    earlier_choices: Vec<BuildChoice>,
    history: Vec<(Builder, Step)>,
}

impl Progress {
    pub fn new(builder: Builder, purpose: Purpose) -> Self {
        let choices = builder.sheet().choices();
        let mut this = Self {
            opened_with: builder.character.clone(),
            has_own_scores: !matches!(purpose, Purpose::Create { is_begun: false }),
            earlier_choices: choices.clone(),
            choices,
            builder,
            purpose,
            step: Step::Start,
            latest_class: None,
            score_method: String::new(),
            shows_earlier: false,
            history: Vec::new(),
        };
        let first = this.builder.sheet().classes().first().map(|class| class.name.clone());
        match (&this.purpose, first) {
            (Purpose::LevelUp(_), Some(class)) => {
                let action = BuildAction::AddLevel { class, is_house_rule: false };
                if let Ok((after, _)) = this.try_out(&action) {
                    this.accept(after, Some(&action));
                }
                (this.step, this.opened_with) = (Step::Levels, this.builder.character.clone());
                this.history.clear();
            }
            (Purpose::Create { is_begun: false }, _) => this.step = this.steps().remove(0),
            (Purpose::Change(_), _) if this.open_choices() == 0 => {
                this.step = this.steps().remove(0)
            }
            _ => this.step = this.next_open(),
        }
        this
    }

    pub fn is_edited(&self) -> bool {
        self.builder.character != self.opened_with
    }

    pub fn is_level_up(&self) -> bool {
        matches!(self.purpose, Purpose::LevelUp(_))
    }

    /// The character as they were before the window opened, unless they are new.
    pub fn original(&self) -> Option<&Arc<Character>> {
        match &self.purpose {
            Purpose::Change(original) | Purpose::LevelUp(original) => Some(original),
            Purpose::Create { .. } => None,
        }
    }

    /// What a level is added to. A level-up has just the one, whichever class it goes to.
    pub fn base_for_a_level(&self) -> Builder {
        match self.original().filter(|_| self.is_level_up()) {
            Some(original) => Builder { character: (**original).clone(), ..self.builder.clone() },
            None => self.builder.clone(),
        }
    }

    pub fn try_out(&self, action: &BuildAction) -> Result<(Builder, Vec<Reopened>), BuildError> {
        match action {
            BuildAction::AddLevel { .. } => self.base_for_a_level().apply(action),
            _ => self.builder.apply(action),
        }
    }

    /// Goes on with `after`, which `action` has led to.
    pub fn accept(&mut self, mut after: Builder, action: Option<&BuildAction>) {
        if !self.has_own_scores
            && after.character.choice(PROFESSION) != self.builder.character.choice(PROFESSION)
        {
            let scores = BuildAction::Scores(after.fitting_scores());
            after = after.apply(&scores).map_or(after, |(fitted, _)| fitted);
        }
        match action {
            Some(BuildAction::AddLevel { class, .. }) => self.latest_class = Some(class.clone()),
            Some(BuildAction::RemoveLevel(_)) => self.latest_class = None,
            _ => {}
        }
        self.history.drain(..self.history.len().saturating_sub(MOST_UNDONE));
        self.history.push((std::mem::replace(&mut self.builder, after), self.step.clone()));
        self.reread();
    }

    /// Says whether there was anything to undo. The name stays as it is.
    pub fn undo(&mut self) -> bool {
        let Some((mut builder, step)) = self.history.pop() else { return false };
        builder.character.name = std::mem::take(&mut self.builder.character.name);
        (self.builder, self.step) = (builder, step);
        self.reread();
        true
    }

    fn reread(&mut self) {
        self.choices = self.builder.sheet().choices();
        let classes = self.builder.sheet().classes().to_vec();
        self.latest_class.take_if(|name| classes.iter().all(|class| class.name != *name));
        if !self.steps().contains(&self.step) {
            self.step = self.next_open();
        }
    }

    pub fn choice_of(&self, step: &Step) -> Option<&BuildChoice> {
        let Step::Choice(id) = step else { return None };
        self.choices.iter().find(|choice| choice.id == *id)
    }

    pub fn left_in(&self, step: &Step) -> usize {
        self.choice_of(step).map_or(0, BuildChoice::left)
    }

    pub fn open_choices(&self) -> usize {
        self.choices.iter().filter(|choice| choice.left() > 0).count()
    }

    /// A choice's picks as the window opened.
    pub fn earlier_picks(&self, choice: &BuildChoice) -> &[BuildOption] {
        let was = self.earlier_choices.iter().find(|earlier| earlier.id == choice.id);
        was.map_or(&[], |was| &was.picks)
    }

    /// Whether a choice is part of the new level. A caster can swap a spell with any level.
    fn is_news(&self, choice: &BuildChoice) -> bool {
        let ids =
            |picks: &[BuildOption]| picks.iter().map(|pick| pick.id.clone()).collect::<Vec<_>>();
        choice.left() > 0
            || ids(self.earlier_picks(choice)) != ids(&choice.picks)
            || choice.spells().is_some_and(|spells| spells.swaps > Some(0))
                && choice.asker.class == self.latest_class
            || self.step == Step::Choice(choice.id.clone())
    }

    pub fn steps(&self) -> Vec<Step> {
        let step = |choice: &BuildChoice| Step::Choice(choice.id.clone());
        if self.is_level_up() && !self.shows_earlier {
            let news = self.choices.iter().filter(|choice| self.is_news(choice)).map(step);
            return [Step::Levels].into_iter().chain(news).chain([Step::Finish]).collect();
        }
        let has_start = self.original().is_none() && !self.builder.rules().ready_made.is_empty();
        let mut steps: Vec<_> = has_start.then_some(Step::Start).into_iter().collect();
        let (givers, others): (Vec<_>, Vec<_>) =
            self.choices.iter().partition(|one| one.written().is_none());
        for choice in givers {
            steps.push(step(choice));
            let is_class = matches!(&choice.asks, Asks::Option(key) if key == PROFESSION);
            steps.extend(is_class.then_some(Step::Levels));
        }
        steps.push(Step::Scores);
        steps.extend(others.into_iter().map(step).chain([Step::Finish]));
        steps
    }

    /// The next step that needs the player, going round to any that was passed over.
    pub fn next_open(&self) -> Step {
        let steps = self.steps();
        let after = steps.iter().position(|step| *step == self.step).map_or(0, |at| at + 1);
        let stops_at =
            |step: &&Step| self.left_in(step) > 0 || **step == Step::Scores && !self.has_own_scores;
        let onward = steps[after..].iter().find(stops_at);
        let passed = || steps[..after].iter().find(|step| self.left_in(step) > 0);
        onward.or_else(passed).cloned().unwrap_or(Step::Finish)
    }

    pub fn neighbour(&self, back: bool) -> Option<Step> {
        let steps = self.steps();
        let at = steps.iter().position(|step| *step == self.step)?;
        steps.get(if back { at.checked_sub(1)? } else { at + 1 }).cloned()
    }

    /// A step's name, and where it comes from.
    pub fn title(&self, step: &Step) -> (String, String) {
        let name = match (step, self.choice_of(step)) {
            (_, Some(choice)) => return (choice_name(choice), choice_origin(choice)),
            (Step::Start, _) => tr!("What Do You Want to Be?"),
            (Step::Levels, _) if self.is_level_up() => tr!("Class and Hit Points"),
            (Step::Levels, _) => tr!("Levels"),
            (Step::Scores, _) => tr!("Ability Scores"),
            _ if self.is_level_up() => tr!("What Is New"),
            _ => tr!("Name and Review"),
        };
        (name, String::new())
    }

    /// What has been settled in a step.
    pub fn outcome(&self, step: &Step) -> String {
        let character = &self.builder.character;
        match (step, self.choice_of(step)) {
            (_, Some(choice)) => picks(&choice.picks),
            (Step::Levels, _) => Class::list(self.builder.sheet().classes()),
            (Step::Scores, _) => {
                let scores =
                    self.builder.rules().scores().map(|one| character.base_score(one).to_string());
                text::joined(scores, ", ")
            }
            (Step::Finish, _) if !self.is_level_up() => character.name.clone(),
            _ => String::new(),
        }
    }
}
