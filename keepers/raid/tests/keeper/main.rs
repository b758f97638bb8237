//! Raid's matches and keepers, with no screen.

mod bots;
mod endings;
mod flow;
mod learning;
mod maps;
mod odds;
mod presses;
mod remote;
mod review;
mod rules;
mod secrets;
mod shelf;
mod slow_solver;
mod support;
mod table;
mod table_guide;
mod table_window;
mod windows;
