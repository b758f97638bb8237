//! Advice on building the island, and on making longships and bots.

use raid::{Player, Players};

use super::{Guide, Ship};
use crate::geometry::centre;
use crate::table_keeper::advice::{Advice, GuideStep};

impl Guide<'_> {
    pub(super) fn on_island(&self) -> Option<Advice> {
        // A long press on a tile that touches nothing makes no island.
        let joined = self
            .layout
            .tiles()
            .find(|&tile| !self.layout.is_alone(tile));
        let advice = if self.loose.is_some() || joined.is_none() {
            let detail = "Each tile is a computer that talks by infrared to those it touches.";
            let join = GuideStep::Island.advice("Drag the loose tiles against the others.", detail);
            join.on(self.loose.unwrap_or(0))
        } else {
            let detail = "Let go when the ring closes. Every joined tile becomes free green land.";
            GuideStep::Island
                .advice("Press and hold a joined tile.", detail)
                .on(joined)
        };
        self.island.is_empty().then_some(advice)
    }

    pub(super) fn on_bots(&self) -> Option<Advice> {
        let is_new_bot = |ship: &&Ship| ship.is_for_bot && !self.bots.contains(ship.player);
        let has_room = self.bots.iter().count() + 1 < Player::ALL.len();
        let clashes = |bot: &Ship| self.people().any(|ship| ship.player == bot.player);
        if let Some(bot) = self.ships.iter().find(is_new_bot).filter(|_| has_room) {
            let name = bot.player.name();
            let advice = if clashes(bot) {
                let detail = "A bot needs a colour of its own.";
                GuideStep::Longships.advice("Tap the bot's longship to change its colour.", detail)
            } else {
                let detail = "That makes its colour a bot's. Up to three can be.";
                GuideStep::Longships.advice(
                    format!("Drag the {name} bot's longship to any shore."),
                    detail,
                )
            };
            return self.on_waiting(*bot).or(Some(advice.on(bot.tile)));
        }
        let ship = self.ships.iter().min_by_key(|ship| ship.is_for_bot)?;
        let advice = if self.people().next().is_some() {
            return None;
        } else if ship.is_for_bot {
            let detail = "While it touches nothing, that makes it a person's again.";
            GuideStep::Longships.advice("Triple tap the bot's longship.", detail)
        } else {
            let detail = "It has a bot's colour now.";
            GuideStep::Longships.advice("Tap the longship for a colour of your own.", detail)
        };
        Some(advice.on(ship.tile))
    }

    /// The one person among bots, whose longship a stray tap has given another colour.
    pub(super) fn on_colour(&self) -> Option<Advice> {
        let people = self.owners().filter(|&owner| !self.bots.contains(owner));
        let person = people.collect::<Players>().only()?;
        let has_ship = self.people().any(|ship| ship.player == person);
        if self.bots.is_empty() || has_ship || !self.landed.is_empty() {
            return None;
        }
        let prompt = format!("Tap the longship until it is {} again.", person.name());
        let recolour = GuideStep::Longships.advice(prompt, "Each tap gives it the next colour.");
        Some(recolour.on(self.people().next()?.tile))
    }

    pub(super) fn on_longships(&self) -> Option<Advice> {
        // Once play has begun, one shared longship will do.
        let has_begun = self.has_begun();
        if let [first, second, ..] = self.ships[..]
            && !has_begun
        {
            let is_one_colour = self.ships.iter().all(|ship| ship.player == first.player);
            let detail = "Each tap gives it the next colour. Three taps make it a bot's.";
            let recolour =
                GuideStep::Longships.advice("Tap one longship to change its colour.", detail);
            return is_one_colour.then(|| recolour.on(second.tile));
        }
        if has_begun && !self.ships.is_empty() {
            return None;
        }
        if self.loose.is_some() {
            let detail = "It becomes a longship, with its player's colour on the bow.";
            let launch = GuideStep::Longships.advice("Double tap the lone tile.", detail);
            return Some(launch.on(self.loose));
        }
        let prompt = match self.ships.is_empty() {
            true => "Drag a tile away from the island.",
            false => "Drag a second tile away from the island.",
        };
        let detail = "It will be a longship. Put it where it touches nothing.";
        let reach = |&tile: &usize| {
            let point = centre(self.layout.places[tile].cell);
            (point.dot(point) * 100.0) as u32
        };
        let outermost = self.island.iter().map(|&(tile, _)| tile).max_by_key(reach);
        Some(GuideStep::Longships.advice(prompt, detail).on(outermost))
    }
}
