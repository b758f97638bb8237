//! The cores as WebAssembly, for the page in `page/`.
//!
//! Each module wraps a keeper: input goes in as calls, and what to draw comes out
//! as plain data whose TypeScript types are generated from the structs here.

mod board;
mod database;
mod flash;
mod handheld;
mod host;
mod raid_match;
mod room;
mod settings;
mod shelf;
mod table;
mod tiles;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

use crate::host::{press, store};

/// A value for the page, or an error that the page catches and shows.
type Reply<T> = Result<Ts<T>, JsError>;

fn reply<T: Tsify + Serialize>(value: &T) -> Reply<T> {
    Ok(Ts::from_rust(value)?)
}
