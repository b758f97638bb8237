//! Advice on when to count, and the verdict.

use blinks::FACES;
use raid::rules::spread;
use raid::{Player, Players, Status, Verdict};
use raid_bots::Rules;

use super::Guide;
use crate::raid_table::Staging;
use crate::table_keeper::advice::{Advice, GuideStep, Signal};

impl Guide<'_> {
    /// Says to count, once a match on a screen would be over.
    pub(super) fn on_ending(&self) -> Option<Advice> {
        let spreads = |([left, right], across): ([Players; 2], Option<Players>)| {
            !spread(left, right, across.unwrap_or_default()).is_empty()
        };
        let (shore, can_spread) = (self.free_shore(), self.free_spaces().any(spreads));
        // All must contest a last space. Nobody is asked to, if that round would change nothing.
        let idle_rounds = match shore {
            1 => u8::from(!can_spread),
            _ => self.layout.stall.idle_rounds,
        };
        let (prompt, detail) = match shore {
            _ if !self.landed.is_empty() => return None,
            0 if self.free_spaces().next().is_none() => {
                ("The shore is taken.", "Every space has an owner.")
            }
            0 if can_spread => (
                "The shore is taken.",
                "Or double tap, to let the colours spread inland for another round.",
            ),
            0 => ("The shore is taken.", "Nothing more can spread."),
            _ if !Rules::default().is_standstill(idle_rounds, || shore > 1) => return None,
            1 => (
                "Nobody can take the last shore space.",
                "Everyone would land there, and it would stay free.",
            ),
            _ => ("Five rounds have changed nothing.", "That ends the game."),
        };
        let count = GuideStep::Spread.advice(format!("{prompt} Triple tap to count."), detail);
        Some(count.on(self.middle()))
    }

    pub(super) fn on_verdict(&self) -> Option<Advice> {
        let spaces = |player| {
            let spaces = self.owners().filter(|&owner| owner == player).count();
            english::count(spaces, "space")
        };
        let headline = match self.statuses().find_map(|status| status.verdict)? {
            Verdict::Victor(player) => format!("{} wins with {}!", player.name(), spaces(player)),
            Verdict::Tie(_) if self.owners().next().is_none() => "It is a tie at 0!".to_owned(),
            Verdict::Tie(players) => {
                let names = english::list(players.iter().map(Player::name));
                format!("{names} tie with {} each!", spaces(players.iter().next()?))
            }
        };
        let detail = "Hold an island tile for a new game, or double tap one to play on.";
        Some(
            GuideStep::Victor
                .advice(headline, detail)
                .with(Signal::Over),
        )
    }

    pub(super) fn free_shore(&self) -> usize {
        self.free_spaces()
            .filter(|(_, across)| across.is_none())
            .count()
    }

    /// Each free space's neighbours on its tile and across from it. Shore has nothing across.
    fn free_spaces(&self) -> impl Iterator<Item = ([Players; 2], Option<Players>)> {
        self.island
            .iter()
            .flat_map(move |&(tile, Status { owners, .. })| {
                let free = (0..FACES).filter(move |&face| owners[face].is_none());
                free.map(move |face| {
                    let beside = [FACES - 1, 1].map(|step| owners[(face + step) % FACES].into());
                    let across = self.layout.across(tile, face);
                    let across = across.filter(|&(other, _)| self.layout.is_land(other));
                    let owner = |(other, face): (usize, usize)| {
                        self.layout.table.status(other).owners[face].into()
                    };
                    (beside, across.map(owner))
                })
            })
    }
}
