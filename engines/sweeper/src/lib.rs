//! Minesweeper on boards of full size: a [`Board`], the solver, the no-guess [`Dealer`] and the
//! [`coach`], and the [`Scene`] and [`Playback`] that front ends draw.
//!
//! It takes its places, moves and tiles from `mines`, and its [`Field`] is tested against the rules
//! there. It has no store and no screen, and reads no file format.

mod board;
mod board_error;
mod clicks;
pub mod coach;
mod daily;
mod dealer;
mod deduction;
mod field;
mod level;
mod measures;
mod playback;
mod scene;
mod size;
mod solver;
mod study;
pub mod tiles;
pub mod words;

pub use board::{Board, Verdict};
pub use board_error::BoardError;
pub use clicks::{ThreeBv, zini};
pub use daily::Daily;
pub use dealer::{Dealer, Logic, Undealable};
pub use field::{Changes, Field};
pub use level::{LEVELS, LevelError, custom_level, is_named, level_name, level_size};
pub use measures::Measures;
pub use mines::{Cover, Move, Pos, Status, Tile};
pub use playback::{Moment, POINTER_STEPS, Playback, PlaybackBuilder};
pub use scene::{Scene, Spot};
pub use size::Level;
pub use solver::Autoplay;
pub use study::Study;
