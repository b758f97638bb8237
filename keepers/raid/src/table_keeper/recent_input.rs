//! What the player has lately done, which the tiles themselves do not remember.

/// By now a longship has had its answer, or has found out that it is away.
const SURE_MILLIS: u32 = 1700;
/// A press that has lasted this long is no tap.
const HOLD_MILLIS: u32 = 400;

/// What the player has lately done to each tile.
pub(super) struct RecentInput {
    since_moved: Vec<u32>,
    /// Whether the land that it points at has blinked red.
    pub was_refused: Vec<bool>,
    /// The tile that a finger is on, and for how long.
    pub held: Option<(usize, u32)>,
}

impl RecentInput {
    pub fn new(tiles: usize) -> Self {
        Self {
            since_moved: vec![SURE_MILLIS; tiles],
            was_refused: vec![false; tiles],
            held: None,
        }
    }

    pub fn advance(&mut self, millis: u32) {
        let held = self.held.iter_mut().map(|(_, since)| since);
        for since in self.since_moved.iter_mut().chain(held) {
            *since = since.saturating_add(millis);
        }
    }

    pub fn note_move(&mut self, tile: usize) {
        self.held.take_if(|&mut (held, _)| held == tile);
        if tile < self.since_moved.len() {
            (self.since_moved[tile], self.was_refused[tile]) = (0, false);
        }
    }

    /// Whether `tile` has lain still for long enough to have had any answer.
    pub fn is_sure(&self, tile: usize) -> bool {
        self.since_moved[tile] >= SURE_MILLIS
    }

    /// The tile that a finger has been on for longer than a tap takes.
    pub fn long_held(&self) -> Option<usize> {
        let (tile, since) = self.held?;
        (since >= HOLD_MILLIS).then_some(tile)
    }
}
