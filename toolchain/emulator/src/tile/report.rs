//! What a table of tiles has to tell its player, in words. Tiles are counted from 1.

use image::instruction::{Instruction, Kind};

use super::{Activity, Tile};

/// A log that never ends its line is broken after this many bytes.
const LONGEST_LINE: usize = 1000;

impl Tile {
    /// Why its game has stopped, if it has, as a line about the tile at `index` on its table.
    pub fn stop_message(&self, index: usize) -> Option<String> {
        let (flash, pc) = (self.mcu.flash(), self.mcu.pc());
        let is_stuck = |it: Instruction| it.kind == Kind::Rjmp && it.offset() == -1;
        let cause = match (self.fault(), self.activity) {
            (Some(fault), _) => fault.to_string(),
            (_, Activity::Abend(4)) => "the stack met the variables".into(),
            (_, Activity::Abend(blinks)) => format!("the game gave up, with {blinks} red blinks"),
            _ if Instruction::at(flash, pc).is_some_and(is_stuck) => {
                format!("the program loops for ever at {pc:#06x}, as after a panic")
            }
            _ => return None,
        };
        Some(format!("tile {}: {cause}", index + 1))
    }

    /// The lines that its game has logged and ended since the last call, likewise.
    pub fn take_lines(&mut self, index: usize) -> String {
        self.line += &self.mcu.take_log();
        let end = match self.line.len() {
            ..LONGEST_LINE => self.line.rfind('\n').map_or(0, |at| at + 1),
            all => all,
        };
        let ended = self.line.drain(..end);
        let named = |line| format!("tile {}: {line}\n", index + 1);
        ended.as_str().lines().map(named).collect()
    }
}
