//! Advice on landing, and on what the island answers.

use raid::Answer;

use super::{Guide, Ship};
use crate::raid_table::Staging;
use crate::table_keeper::advice::{Advice, GuideStep, Signal};

impl Guide<'_> {
    /// A refusal stays for as long as its longship does.
    pub(super) fn on_refusal(&self, ship: Ship) -> Option<Advice> {
        let (land, face) = self.layout.docked_at(ship.tile)?;
        let (status, player) = (self.layout.table.status(land), ship.player);
        let detail = match ship.is_for_bot {
            _ if !self.recent.was_refused[ship.tile] => return None,
            _ if status.landings[face].contains(player) => return None,
            _ if status.verdict.is_some() => "The game has been counted. Double tap to play on.",
            true if self.bots.contains(player) => return None,
            true => "Three colours are bots already, and one is left for a person.",
            _ if self.bots.contains(player) => "That colour is a bot's, and lands by itself.",
            _ if self.landed.contains(player) => "That colour has already landed in this round.",
            _ if status.owners[face].is_some() => "That space has an owner. Try a green one.",
            _ => return None,
        };
        let refusal = GuideStep::Landing.advice("Red means no. Pull the longship away.", detail);
        Some(refusal.on(ship.tile).with(Signal::Refused))
    }

    /// A longship that has been told yes, and is still there.
    pub(super) fn on_answer(&self, ship: Ship) -> Option<Advice> {
        let (land, face) = self.layout.docked_at(ship.tile)?;
        let (status, name) = (self.layout.table.status(land), ship.player.name());
        let advice = if ship.is_for_bot && self.bots.contains(ship.player) {
            let detail = "The island lands for it at every reveal, until the next long press.";
            GuideStep::Longships.advice(format!("{name} is a bot. Pull its longship away."), detail)
        } else if status.landings[face].contains(ship.player) {
            let detail = "The island keeps the secret, but the bow still points at it.";
            GuideStep::Landing.advice(
                format!("{name} has landed. Pull the longship away."),
                detail,
            )
        } else {
            return None;
        };
        let is_blinking = status.answer == Some(Answer::Landed(ship.player));
        let signal = is_blinking.then_some(Signal::Landing);
        Some(advice.on(ship.tile).with(signal))
    }

    /// A longship that will get no answer until it has been away from the island.
    pub(super) fn on_waiting(&self, ship: Ship) -> Option<Advice> {
        let name = ship.player.name();
        let is_muted = self.layout.table.state(ship.tile).is_muted();
        let is_sure = self.recent.is_sure(ship.tile);
        let is_docked = self.layout.across(ship.tile, 0).is_some();
        let red = "Red sides mean that it cannot land yet, as after a tap or sleep.";
        let (prompt, detail) = match (is_muted, is_docked) {
            (true, true) => (format!("Pull the {name} longship away first."), red),
            (true, false) if !is_sure => ("Wait for its sides to turn white.".to_owned(), red),
            (false, true) if is_sure => (
                format!("Pull the {name} longship away first."),
                "It lands once a docking. To land at this space again, stay off for two seconds.",
            ),
            _ => return None,
        };
        Some(GuideStep::Landing.advice(prompt, detail).on(ship.tile))
    }

    pub(super) fn on_playing(&self) -> Advice {
        let mut waiting = self.people().filter(|s| !self.landed.contains(s.player));
        if let Some(&ship) = waiting.next() {
            let is_stuck = |ship: &Ship| {
                let docked_at = self.layout.docked_at(ship.tile);
                // One that lies at its own last landing only needs to be moved.
                let owner =
                    docked_at.and_then(|(land, at)| self.layout.table.status(land).owners[at]);
                let is_muted = self.layout.table.state(ship.tile).is_muted();
                self.on_waiting(*ship)
                    .filter(|_| is_muted || owner.is_none())
            };
            if let Some(advice) = [&ship].into_iter().chain(waiting).find_map(is_stuck) {
                return advice;
            }
            if self.landed.is_empty() && self.owners().next().is_some() {
                let detail = "Each free space went to whoever held most of its neighbours.";
                let prompt = match self.free_shore() {
                    1 => "Land again. One shore space is left, so all land there.",
                    _ => "Land again. When the shore is full, triple tap to count.",
                };
                return GuideStep::Spread.advice(prompt, detail).on(ship.tile);
            }
            let detail = match self.landed.union(self.bots).is_empty() {
                true => "Others look away. No rival? Triple tap a longship to make it a bot's.",
                false if self.bots.is_empty() => {
                    "It lands where its bow touches. Others look away."
                }
                false => "It lands where its bow touches. A bot cannot see that.",
            };
            let prompt = format!("Drag the {} longship to a free shore.", ship.player.name());
            return GuideStep::Landing.advice(prompt, detail).on(ship.tile);
        }
        if self.landed.union(self.bots).only().is_some() {
            let detail = "Players can share a longship. Tap it while it touches nothing.";
            let share =
                GuideStep::Landing.advice("Tap a longship for the next player's colour.", detail);
            return share.on(self.ships.first().map(|ship| ship.tile));
        }
        let detail = match self.bots.is_empty() {
            true => "Everyone has landed in secret. Open your eyes for the reveal.",
            false => "The bots choose their landings then.",
        };
        let reveal = GuideStep::Reveal.advice("Double tap any island tile.", detail);
        reveal.on(self.middle())
    }
}
