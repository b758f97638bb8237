//! Who plays each seat, as people leave, come back or concede.

use raid::{Player, Players};
use raid_bots::Strength;

use super::{MIN_SEATS, Match};
use crate::seat::Seat;

/// The bot that plays for a person who has left.
pub const STAND_IN: Strength = Strength::Normal;

impl Match {
    /// The seats, by [`Player::index`].
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The seats as they were before anyone left.
    pub fn first_seats(&self) -> Vec<Seat> {
        let mut seats = self.seats.clone();
        for player in self.left.iter() {
            seats[player.index()] = Seat::Person;
        }
        seats
    }

    /// The people whose seats a bot is playing, or played to the end.
    pub fn left(&self) -> Players {
        self.left
    }

    /// The colours in play, in seat order.
    pub fn players(&self) -> impl Iterator<Item = Player> + use<> {
        self.position.players.iter()
    }

    /// The colours that people play.
    pub fn people(&self) -> impl Iterator<Item = Player> {
        self.players()
            .filter(|player| self.seats[player.index()] == Seat::Person)
    }

    /// Lets a bot play a person's seat, from this round's landing on.
    pub fn hand_to_bot(&mut self, player: Player) {
        self.change_seat(player, Seat::Bot(STAND_IN), self.left.with(player));
    }

    /// Gives a seat back to its person, who chooses this round's landing afresh.
    pub fn take_back(&mut self, player: Player) {
        if self.seats.get(player.index()) != Some(&Seat::Person) {
            self.change_seat(player, Seat::Person, self.left.without(player));
        }
    }

    fn change_seat(&mut self, player: Player, seat: Seat, left: Players) {
        if let Some(place) = self.seats.get_mut(player.index()) {
            *place = seat;
            // Coming or going afterwards does not change who won.
            if self.outcome().is_none() {
                self.left = left;
                self.withdraw(player);
            }
        }
    }

    /// Whether the others would play on if `player` gave up.
    pub fn goes_on_without(&self, player: Player) -> bool {
        self.seats.len() > MIN_SEATS && self.people().any(|other| other != player)
    }

    /// Hands the seat to a bot if the others [can play on](Self::goes_on_without), and otherwise
    /// concedes.
    pub fn give_up(&mut self, player: Player) {
        if self.goes_on_without(player) && self.outcome().is_none() {
            self.hand_to_bot(player);
        } else {
            self.concede(player);
        }
    }

    /// Ends the match, and `player` cannot win it. Landings not yet revealed do not count.
    pub fn concede(&mut self, player: Player) {
        if self.position.players.contains(player) && self.outcome().is_none() {
            self.conceded = Some(player);
        }
    }
}
