//! A match in plain sentences.

use english::{count, list};
use raid::{Fate, Player, Players, Round, Verdict};
use raid_bots::Ending;

use crate::game::Match;
use crate::sentence::Sentence;

/// A rule: its heading, and a few sentences.
pub type Lesson = (&'static str, &'static str);

pub(crate) const GOAL: Lesson = (
    "Goal",
    "Hold the most spaces. Each tile has six, one on each side.",
);
pub(crate) const LAND: Lesson = (
    "Land",
    "Each round, everyone secretly picks one free space on the shore: a side that faces the sea \
     or a lake.",
);
pub(crate) const REVEAL: Lesson = (
    "Reveal",
    "Land alone and you capture the space. If several pick the same one it is contested, and \
     nobody captures it.",
);
pub(crate) const SPREAD: Lesson = (
    "Spread",
    "Then every free space goes to whoever holds most of its neighbours: the two beside it, and \
     the one it touches on the next tile. A tie leaves it free. Owned spaces never change hands.",
);
pub(crate) const END: Lesson = (
    "End",
    "The match ends when no shore is free, or one of two concedes. It also ends if five \
     rounds running change nothing, or one without a choice.",
);

/// The rules, in the order in which they come up.
pub const HOW_TO_PLAY: [Lesson; 5] = [GOAL, LAND, REVEAL, SPREAD, END];

/// The letter that marks a player's spaces.
pub const fn letter(player: Player) -> char {
    player.name().as_bytes()[0] as char
}

impl Match {
    /// Who landed where in `round`, what was contested and what spread.
    pub(crate) fn account_of(&self, round: &Round) -> Vec<Sentence> {
        let mut sentences: Vec<Sentence> = self
            .players()
            .filter_map(|player| self.landing_sentence(round, player))
            .collect();
        sentences.push(self.spread_sentence(round));
        sentences
    }

    /// A contest is told once, with its first lander.
    fn landing_sentence(&self, round: &Round, player: Player) -> Option<Sentence> {
        let space = round.landings[player.index()]?;
        let place = self.map().describe(space);
        let mut sentence = Sentence::default().player(player);
        let Fate::Contested { landers, spread } = round.fate(space) else {
            return Some(sentence.text(&format!(" captured {place}.")));
        };
        let mut landers = landers.iter().peekable();
        landers.next().filter(|&first| first == player)?;
        while let Some(lander) = landers.next() {
            let gap = landers.peek().map_or(" and ", |_| ", ");
            sentence = sentence.text(gap).player(lander);
        }
        sentence = sentence.text(&format!(" contested {place}. "));
        Some(match spread {
            Some(owner) => sentence.text("It then spread to ").player(owner).text("."),
            None => sentence.text("It stayed free."),
        })
    }

    fn spread_sentence(&self, round: &Round) -> Sentence {
        let spread_to = |player| {
            let fates = self.map().island().spaces().map(|space| round.fate(space));
            let gains = fates.filter(|&fate| match fate {
                Fate::Spread(owner) => owner == player,
                Fate::Contested { spread, .. } => spread == Some(player),
                Fate::Captured(_) | Fate::Unchanged => false,
            });
            let count = gains.count();
            (count > 0).then_some((player, count))
        };
        let mut sentence = None;
        for (player, count) in self.players().filter_map(spread_to) {
            let start = sentence.map_or("Spread: ".into(), |so_far: Sentence| so_far.text(", "));
            sentence = Some(start.player(player).text(&format!(" +{count}")));
        }
        sentence.map_or("Nothing spread.".into(), |gains| gains.text("."))
    }

    /// Once the match is over, who won and why it ended.
    pub fn result(&self) -> Option<[String; 2]> {
        let you = self.people().collect::<Players>().only();
        self.result_for(you, &Player::name)
    }

    /// The result as told to `you`, with the names that `name_of` gives.
    pub(crate) fn result_for<'a>(
        &self,
        you: Option<Player>,
        name_of: &dyn Fn(Player) -> &'a str,
    ) -> Option<[String; 2]> {
        let outcome = self.outcome()?;
        let with = |player: Player| match self.scores()[player.index()] {
            0 => String::new(),
            spaces => format!(" with {}", count(spaces.into(), "space")),
        };
        let winner = |player| match self.left.contains(player) {
            true => format!("{}'s bot", name_of(player)),
            false => name_of(player).into(),
        };
        let headline = match outcome.verdict {
            Verdict::Victor(p) if you == Some(p) && !self.left.contains(p) => {
                format!("You win{}!", with(p))
            }
            Verdict::Victor(p) => format!("{} wins{}.", winner(p), with(p)),
            Verdict::Tie(first) => {
                let names = list(first.iter().map(winner));
                let each = first.iter().next().map(with).unwrap_or_default();
                format!("{names} tie{each}.")
            }
        };
        let reason = match outcome.ending {
            Ending::ShoreTaken if self.rules().spreads_to_end => {
                "No shore is free, and nothing can spread.".to_owned()
            }
            Ending::ShoreTaken => "No shore is free.".to_owned(),
            Ending::Standstill if !self.rules().is_patient => {
                "Two rounds running changed nothing.".to_owned()
            }
            Ending::Standstill if self.has_choice() => {
                "Five rounds running changed nothing.".to_owned()
            }
            Ending::Standstill => "Nobody can take the last shore space.".to_owned(),
            Ending::Conceded(player) => format!("{} conceded.", name_of(player)),
        };
        Some([headline, reason])
    }
}
