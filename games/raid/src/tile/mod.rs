//! One Blinks tile: one pass of its main loop.
//!
//! A tile sends state, not events. It repeats what it knows until a neighbour's own packet shows
//! that the neighbour knows too, so a lost packet costs time and nothing else.
//! `docs/internals/raid-protocol.md` has the packets, why they converge, and a glossary.

mod bots;
mod button;
mod game;
mod lights;
mod link;
mod packet;
mod round;
mod staging;
mod state;
mod status;
#[cfg(test)]
mod tests;
mod tree;

pub use state::Tile;
pub use status::{Answer, Phase, Role, Status};

use blinks::{Colour, FACES, Face, Program};

impl Program for Tile {
    type State = Self;

    #[inline(always)]
    fn start(serial: &[u8]) -> Self {
        Self::new(serial)
    }

    fn pass(tile: &mut Self, bios: &mut impl blinks::Bios) {
        let touch = tile.duties.feel(bios);
        tile.handle_touch(touch);
        tile.receive_packets(bios);
        tile.run_ticks(bios);
        tile.send_next(bios);
        // Sending takes a tick or two.
        tile.run_ticks(bios);
        tile.duties.show(bios);
    }

    fn colours(tile: &Self) -> [Colour; FACES] {
        tile.duties.colours()
    }
}

impl Tile {
    /// Runs the ticks that are due. The game stands still in sleep, and so goes on exactly where it
    /// stopped.
    fn run_ticks(&mut self, bios: &mut impl blinks::Bios) {
        while self.duties.tick(bios) {
            if self.duties.is_awake() {
                self.age = self.age.wrapping_add(1) | self.age & 128;
                self.tick_faces();
                self.apply_pending_tap();
                self.tick_game();
            }
            for face in Face::all() {
                self.duties.shine(face, self.light(face));
            }
        }
    }
}
