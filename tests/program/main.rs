//! The real program, run as a user runs it.

mod completions;
mod history;
mod mines_command;
mod raid_terminal;
mod run;
mod terminal;
mod terminal_hazards;
