//! Reads what the tiles know, and says which step of the game comes next.

mod ending;
mod landing;
mod setup;

use raid::{Phase, Player, Players, Status};

use super::advice::{Advice, GuideStep, Signal};
use super::layout::Layout;
use super::recent_input::RecentInput;
use crate::raid_table::Staging;

#[derive(Clone, Copy)]
struct Ship {
    tile: usize,
    player: Player,
    is_for_bot: bool,
}

/// The tiles, sorted by the part they play.
pub(super) struct Guide<'a> {
    layout: &'a Layout,
    recent: &'a RecentInput,
    /// Land that touches other land.
    island: Vec<(usize, Status)>,
    ships: Vec<Ship>,
    /// A tile that touches nothing and is no longship.
    loose: Option<usize>,
    landed: Players,
    bots: Players,
}

impl<'a> Guide<'a> {
    pub fn of(layout: &'a Layout, recent: &'a RecentInput) -> Self {
        let table = &layout.table;
        let island: Vec<_> = layout
            .island()
            .map(|tile| (tile, table.status(tile)))
            .collect();
        let ship = |tile| {
            Some(Ship {
                tile,
                player: layout.player(tile)?,
                is_for_bot: table.state(tile).is_bot_ship(),
            })
        };
        let is_loose = |&tile: &usize| layout.player(tile).is_none() && layout.is_alone(tile);
        let (mut landed, mut bots) = (Players::NONE, Players::NONE);
        for (tile, status) in &island {
            landed = landed.union(status.landed);
            bots = bots.union(table.state(*tile).bots());
        }
        Self {
            layout,
            recent,
            island,
            ships: layout.tiles().filter_map(ship).collect(),
            loose: layout.tiles().find(is_loose),
            landed,
            bots,
        }
    }

    pub fn advice(&self) -> Advice {
        (self.on_hold())
            .or_else(|| self.on_lights())
            .or_else(|| self.ships.iter().find_map(|&ship| self.on_refusal(ship)))
            .or_else(|| self.on_verdict())
            .or_else(|| self.ships.iter().find_map(|&ship| self.on_answer(ship)))
            .or_else(|| self.on_island())
            .or_else(|| self.on_bots())
            .or_else(|| self.on_colour())
            .or_else(|| self.on_longships())
            .or_else(|| self.on_ending())
            .unwrap_or_else(|| self.on_playing())
    }

    fn statuses(&self) -> impl Iterator<Item = &Status> {
        self.island.iter().map(|(_, status)| status)
    }

    fn any_is(&self, phase: Phase) -> bool {
        self.statuses().any(|status| status.phase == phase)
    }

    fn owners(&self) -> impl Iterator<Item = Player> {
        self.statuses().flat_map(|status| status.owners).flatten()
    }

    fn middle(&self) -> Option<usize> {
        self.island.first().map(|&(tile, _)| tile)
    }

    /// A resting finger must not wipe a game unawares.
    fn on_hold(&self) -> Option<Advice> {
        let tile = self.recent.long_held()?;
        let prompt = match self.layout.is_alone(tile) {
            true => "A long press turns this tile into land.",
            false => "A long press starts a new game.",
        };
        let is_at_stake = self.has_begun() && !self.any_is(Phase::Asleep);
        let warning =
            GuideStep::Island.advice(prompt, "To keep things as they are, slide off the tile.");
        is_at_stake.then(|| warning.on(tile))
    }

    pub fn has_begun(&self) -> bool {
        !self.landed.union(self.bots).is_empty() || self.owners().next().is_some()
    }

    fn on_lights(&self) -> Option<Advice> {
        let is_asleep = |&tile: &usize| self.layout.table.status(tile).phase == Phase::Asleep;
        if let Some(tile) = self.layout.tiles().find(is_asleep) {
            let detail =
                "Blinks sleep after ten idle minutes or a six-second hold. The game is kept.";
            let wake = GuideStep::Island.advice("Tap a dark tile to wake it.", detail);
            return Some(wake.on(tile));
        }
        if self.any_is(Phase::Revealing) {
            let detail = match self.bots.is_empty() {
                true => "A lone landing captures its space. A contested space stays free.",
                false => "Each tile bids its best shore for a bot, and the highest bid lands.",
            };
            let reveal = GuideStep::Reveal.advice("The landings are revealed…", detail);
            return Some(reveal.with(Signal::Revealing));
        }
        let detail = "No tile sees the whole island, so each passes its sums to a neighbour.";
        let counting = GuideStep::Victor.advice("The tiles are counting…", detail);
        self.any_is(Phase::Counting).then_some(counting)
    }

    /// The longships that a person can land with.
    fn people(&self) -> impl Iterator<Item = &Ship> {
        let is_persons = |ship: &&Ship| !ship.is_for_bot && !self.bots.contains(ship.player);
        self.ships.iter().filter(is_persons)
    }
}
