//! What the save holds, and where. `docs/internals/handheld.md` has the format.

use joypad::save::Layout;
use joypad::{EEPROM_BYTES, Eeprom};

use super::game::{Game, Screen};
use super::saved_state::{self, SavedState};
use crate::cell::Cell;
use crate::{Level, Pos};

// Indexes in a slot. The first byte is the arrangement.
const STATE_AT: u8 = 1;
const TILES_AT: u8 = STATE_AT + size_of::<SavedState>() as u8;
const SUMS_AT: u8 = TILES_AT + LARGEST.width / 3 * LARGEST.height;

/// Where a slot starts in its 256 bytes. An Arduboy's first 16 belong to its system.
const START: u8 = 16;

/// Every move changes the clock, the cursor, the sums and the turn, which would wear their cells
/// out in 500 large games. So all but the tiles move round the slot's free cells, by one less than
/// the arrangement, which each deal changes. Version 1 of the format has only the first.
const ARRANGEMENTS: u8 = 64;

const LARGEST: Level = Level::ALL[Level::ALL.len() - 1];

/// A tile is saved as a digit in base 5, three to a byte. Numbers are worked out again on loading.
const TILE_STATES: u8 = Cell::UNNUMBERED.0 + 1;

#[derive(Clone, Copy)]
struct Slots;

impl Layout for Slots {
    const KEY: [u8; 2] = *b"TM";

    fn size(self) -> u8 {
        SUMS_AT
    }

    #[inline(never)]
    fn address(self, eeprom: &mut impl Eeprom, slot: u8, index: u8) -> u16 {
        let mut offset = START + index;
        if index >= STATE_AT && !(TILES_AT..SUMS_AT).contains(&index) {
            let arrangement = !eeprom.read(u16::from_le_bytes([START, slot]));
            for _ in 1..arrangement {
                offset = offset.wrapping_add(1);
                if offset == 0 {
                    offset = START + STATE_AT;
                }
                if offset == START + TILES_AT {
                    offset = START + SUMS_AT;
                }
            }
        }
        u16::from_le_bytes([offset, slot])
    }

    fn starts_with(self, arrangement: u8) -> bool {
        arrangement.wrapping_sub(1) < ARRANGEMENTS
    }
}

/// Whether the slots hold a byte that this game cannot have written.
///
/// Without a save, that is any byte but a blank one. Beside a whole save, the other slot may have
/// been cut short by a power loss, so only values that are out of range count.
fn holds_foreign_data(eeprom: &mut impl Eeprom, is_saved: bool) -> bool {
    (0..EEPROM_BYTES as u16).any(|address| {
        let largest = match (address as u8).checked_sub(START) {
            None => u8::MAX,
            Some(_) if !is_saved => 0,
            Some(0) => ARRANGEMENTS,
            Some(TILES_AT..SUMS_AT) => TILE_STATES.pow(3) - 1,
            Some(_) => u8::MAX,
        };
        !eeprom.read(address) > largest
    })
}

impl Game {
    /// Saves one more byte, and says whether it could.
    pub(super) fn save_byte(&mut self, eeprom: &mut impl Eeprom) -> bool {
        if self.is_read_only {
            self.saver.cancel();
        }
        let (saved, grid) = (&self.saved, &self.field.grid);
        self.saver.step(Slots, eeprom, |index| {
            if index < STATE_AT {
                let [.., draws]: [u8; 4] = bytemuck::must_cast(saved.rng);
                return draws % ARRANGEMENTS + 1;
            }
            if let Some(&byte) = bytemuck::bytes_of(saved).get(usize::from(index - STATE_AT)) {
                return byte;
            }
            let (third, y) = (
                (index - TILES_AT) / LARGEST.height,
                (index - TILES_AT) % LARGEST.height,
            );
            (0..3).fold(0, |byte, n| {
                let cell = grid.get(Pos::new(third * 3 + 2 - n, y));
                byte * TILE_STATES + Cell::UNNUMBERED.0.saturating_sub(cell.0)
            })
        })
    }

    /// Loads the last whole save, if there is one, into a blank game.
    pub(super) fn load(&mut self, eeprom: &mut impl Eeprom) {
        let is_saved = self.saver.open(Slots, eeprom);
        if is_saved {
            let saved = bytemuck::bytes_of_mut(&mut self.saved);
            for index in STATE_AT..TILES_AT {
                saved[usize::from(index - STATE_AT)] = self.saver.read(Slots, eeprom, index);
            }
        }
        self.field.grid.level = saved_state::level(self.saved.level).0;
        if is_saved {
            self.add_saved_tiles(eeprom);
        }
        if holds_foreign_data(eeprom, is_saved) {
            (self.screen, self.is_read_only) = (Screen::Question, true);
        }
    }

    /// Adds to each covered tile what the save has there. On a blank field that is the whole game,
    /// and after a deal it is the flags from before.
    #[inline(never)]
    pub(super) fn add_saved_tiles(&mut self, eeprom: &mut impl Eeprom) {
        self.field.grid.for_each_cell(|grid, pos, cell| {
            let index = TILES_AT + pos.x / 3 * LARGEST.height + pos.y;
            let mut digits = self.saver.read(Slots, eeprom, index);
            for _ in 0..pos.x % 3 {
                digits /= TILE_STATES;
            }
            if cell.is_covered() {
                grid.set(
                    pos,
                    Cell(cell.0 | (Cell::UNNUMBERED.0 - digits % TILE_STATES)),
                );
            }
        });
        self.field.flood();
    }
}
