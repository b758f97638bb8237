//! The keeper: all that a front end may ask of TinyMinez's full-size board, and all that it shows.

mod coaching;
mod games;
mod history;
mod intent;
mod moves;
mod shelf;
mod showing;
mod state;
mod storing;

pub use intent::{Intent, Reply};
pub use showing::{Choices, Message, Tone};
pub use state::Keeper;
