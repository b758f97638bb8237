//! A player's games of TinyMinez: the open [`Game`], the shelf of started ones, records and the
//! history. Its [`Keeper`] decides all that a front end shows and stores.
//!
//! It imports the Minesweeper engines, the store and the simulated handheld, and does no I/O.
//!
//! ```
//! use sweeper::Status;
//! use mines_keeper::{Intent, Keeper};
//! use store::press::Press;
//! use store::Memory;
//!
//! let mut keeper = Keeper::open(&Memory::default().store(7), 0);
//! while !keeper.game().is_over() {
//!     keeper.act(Intent::Hint, Press::FRESH);
//!     if !keeper.has_more_hint() {
//!         keeper.act(Intent::Uncover(keeper.game().cursor()), Press::FRESH);
//!     }
//! }
//! assert_eq!(keeper.game().status(), Status::Won);
//! ```

mod daily;
mod effect;
mod fnv;
mod game;
pub mod handheld;
mod history;
mod keeper;
mod link;
mod practice;
mod records;
mod review;
mod settings;
mod stored_level;
mod summary;

pub use effect::Effect;
pub use game::{Action, Eligibility, Game, Origin, Step};
pub use history::{
    ExportError, History, ImportError, LARGEST_EXPORT, LevelStatistics, PatternLine, Patterns,
    ResultLine, Source, Statistics,
};
pub use keeper::{Choices, Intent, Keeper, Message, Reply, Tone};
pub use practice::Practice;
pub use records::Records;
pub use settings::Settings;
