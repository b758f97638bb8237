//! The keeper of a table of loose Blinks, which a hand moves and presses.
//!
//! It says what to do next from what the tiles know, and stores whatever they have confirmed.
//!
//! ```
//! use raid_keeper::table_keeper::TableKeeper;
//! use store::{Memory, Store};
//!
//! let table = TableKeeper::open(Store::new(Memory::default(), 1));
//! assert_eq!(table.advice().prompt, "Drag the loose tiles against the others.");
//! ```

mod advice;
mod guide;
mod layout;
mod recent_input;
mod saved;
mod stall;

pub use advice::{Advice, GuideStep, Signal};
pub use layout::Aim;

use blinks::{Colour, FACES};
use play::table::{Gesture, Place, Traffic};
use raid::{Answer, Phase, Player, Players, Role, colour};
use store::Store;

use self::guide::Guide;
use self::layout::Layout;
use self::recent_input::RecentInput;
use self::saved::SavedTable;
use crate::raid_table::Staging;

/// How many tiles a newcomer's table has.
const FIRST_SIZE: usize = 9;

/// Loose tiles, numbered from 0. An intent for any other number does nothing.
pub struct TableKeeper {
    store: Store,
    layout: Layout,
    recent: RecentInput,
    /// The owners that each tile's lights have shown, which trail its own during a reveal.
    shown: Vec<[Option<Player>; FACES]>,
    /// What the store held when this window last read or wrote it.
    stored: Option<SavedTable>,
    /// The trigger at the last save. There is none until the player has touched these tiles, so a
    /// window that only looks on writes nothing.
    last_trigger: Option<SaveTrigger>,
}

/// The table is saved when this changes. Packets that merely cross the island leave it as it is.
#[derive(Default, PartialEq)]
struct SaveTrigger {
    places: Vec<Place>,
    ships: Vec<(usize, Player, bool)>,
    landings: Vec<[Players; FACES]>,
    bots: Players,
    round: Option<u8>,
    is_settled: bool,
    loss: u8,
}

impl TableKeeper {
    /// The stored table or, for a newcomer, a fresh one.
    pub fn open(store: Store) -> Self {
        let stored = store.load::<SavedTable>();
        let layout = match &stored {
            Some(saved) => saved.restore(store.seed()),
            None => Layout::fresh(FIRST_SIZE, store.seed()),
        };
        Self::with(store, layout, stored)
    }

    fn with(store: Store, layout: Layout, stored: Option<SavedTable>) -> Self {
        let owners = |tile| layout.table.status(tile).owners;
        Self {
            store,
            recent: RecentInput::new(layout.places.len()),
            shown: layout.tiles().map(owners).collect(),
            layout,
            stored,
            last_trigger: None,
        }
    }

    /// Clears the table for `count` freshly powered tiles, all but two of them pushed together.
    pub fn start(&mut self, count: usize) {
        let layout = Layout::fresh(count, self.store.seed());
        *self = Self::with(self.store.clone(), layout, None);
        self.mark_touched();
    }

    /// Takes over what another window has stored. Returns whether there was any such thing.
    pub fn follow(&mut self) -> bool {
        let stored = self.store.load::<SavedTable>();
        let Some(mut saved) = stored.filter(|saved| Some(saved) != self.stored.as_ref()) else {
            return false;
        };
        // The other window may not have seen all of this one's landings, as when storage was full.
        if self
            .stored
            .as_ref()
            .is_some_and(|own| saved.add_landings_of(own))
        {
            self.store.save(&saved);
        }
        let layout = saved.restore(self.store.seed());
        *self = Self::with(self.store.clone(), layout, Some(saved));
        true
    }

    /// Lets `millis` milliseconds pass.
    pub fn advance(&mut self, millis: u32) {
        self.layout.table.advance(millis);
        self.recent.advance(millis);
        self.layout.stall = self
            .layout
            .stall
            .after(&self.layout.table, self.layout.island());
        let table = &self.layout.table;
        for (tile, shown) in self.shown.iter_mut().enumerate() {
            let (status, lights) = (table.status(tile), table.colours(tile));
            for (face, owner) in status.owners.into_iter().enumerate() {
                if status.phase != Phase::Revealing || owner.map(colour::of) == Some(lights[face]) {
                    shown[face] = owner;
                }
            }
            let is_red = |(land, _)| table.status(land).answer == Some(Answer::Refused);
            match self.layout.docked_at(tile) {
                Some(docked_at) if is_red(docked_at) => self.recent.was_refused[tile] = true,
                Some((land, _)) if table.status(land).phase != Phase::Revealing => {}
                _ => self.recent.was_refused[tile] = false,
            }
        }
        self.save_if_changed();
    }

    /// Does something to `tile`, if there is one, and stores what comes of it.
    fn act_on(&mut self, tile: usize, act: impl FnOnce(&mut Layout)) {
        if self.layout.tiles().contains(&tile) {
            act(&mut self.layout);
            self.mark_touched();
        }
    }

    fn move_tile(&mut self, tile: usize, act: impl FnOnce(&mut Layout)) {
        self.recent.note_move(tile);
        self.act_on(tile, act);
    }

    fn mark_touched(&mut self) {
        self.last_trigger.get_or_insert_default();
        self.save_if_changed();
    }

    fn save_if_changed(&mut self) {
        let Some(last) = &mut self.last_trigger else {
            return;
        };
        let trigger = SaveTrigger::of(&self.layout);
        if trigger != *last {
            *last = trigger;
            let saved = SavedTable::of(&self.layout);
            if Some(&saved) != self.stored.as_ref() {
                self.store.save(&saved);
                self.stored = Some(saved);
            }
        }
    }

    /// Puts a finger on a tile's button.
    pub fn press(&mut self, tile: usize) {
        self.recent.held = self.layout.tiles().contains(&tile).then_some((tile, 0));
        self.act_on(tile, |layout| layout.table.press(tile));
    }

    /// Takes the finger off.
    pub fn release(&mut self, tile: usize) {
        self.recent.held = None;
        self.act_on(tile, |layout| layout.table.release(tile));
    }

    /// Makes a whole gesture, which plays out as time advances.
    pub fn gesture(&mut self, tile: usize, gesture: Gesture) {
        self.act_on(tile, |layout| layout.table.gesture(tile, gesture));
    }

    /// Picks a tile up. The finger that was on it has pressed nothing.
    pub fn lift(&mut self, tile: usize) {
        self.move_tile(tile, |layout| {
            layout.table.let_go(tile);
            layout.table.lift(tile);
        });
    }

    /// Where [`Self::put_down`] would put the tile.
    pub fn preview(&self, tile: usize, aim: Aim) -> Option<Place> {
        let exists = self.layout.tiles().contains(&tile);
        exists.then(|| self.layout.snap(tile, aim))
    }

    /// Puts a tile on the nearest free cell. A longship turns its bow to the nearest land.
    pub fn put_down(&mut self, tile: usize, aim: Aim) {
        self.move_tile(tile, |layout| layout.lay(tile, layout.snap(tile, aim)));
    }

    /// Returns a tile to where it was picked up.
    pub fn put_back(&mut self, tile: usize) {
        self.move_tile(tile, |layout| layout.lay(tile, layout.places[tile]));
    }

    /// Turns a tile by sixths, clockwise.
    pub fn rotate(&mut self, tile: usize, sixths: i32) {
        self.move_tile(tile, |layout| layout.rotate(tile, sixths));
    }

    /// Turns a tile that is held at `aim` until it would lie differently. A longship in a notch
    /// then faces its next space.
    pub fn rotate_held(&mut self, tile: usize, sixths: i32, aim: Aim) {
        let before = self.preview(tile, aim);
        for _ in 0..FACES {
            self.rotate(tile, sixths);
            if self.preview(tile, aim) != before {
                break;
            }
        }
    }

    /// Whether a long press could wipe landings, spaces or bots.
    pub fn has_begun(&self) -> bool {
        Guide::of(&self.layout, &self.recent).has_begun()
    }

    /// Drops this percentage of packets from now on.
    pub fn set_loss(&mut self, percent: u8) {
        self.layout.set_loss(percent);
        self.mark_touched();
    }

    /// The percentage of packets that are dropped.
    pub fn loss(&self) -> u8 {
        self.layout.loss
    }

    /// How many packets have been sent, and how they fared.
    pub fn traffic(&self) -> Traffic {
        self.layout.table.traffic()
    }

    /// Where each tile lies, or lay before it was picked up.
    pub fn places(&self) -> &[Place] {
        &self.layout.places
    }

    /// What to do next.
    pub fn advice(&self) -> Advice {
        Guide::of(&self.layout, &self.recent).advice()
    }

    /// Each tile in words, for a screen reader.
    pub fn labels(&self) -> impl Iterator<Item = String> {
        self.layout.tiles().map(|tile| {
            let state = self.layout.table.state(tile);
            let what = match state.status().role {
                Role::Blank => "not in a game".to_owned(),
                Role::Land => "land".to_owned(),
                Role::Longship(bot) if state.is_bot_ship() => {
                    format!("{} bot's longship", bot.name())
                }
                Role::Longship(player) => format!("{} longship", player.name()),
            };
            let lies = if self.layout.is_alone(tile) {
                ", alone"
            } else {
                ""
            };
            format!("Tile {}: {what}{lies}", tile + 1)
        })
    }

    /// The light of each face of each tile, and the player whose mark it bears.
    pub fn faces(&self) -> impl Iterator<Item = [(Colour, Option<Player>); FACES]> {
        self.layout.tiles().map(|tile| {
            let (lights, player) = (self.layout.table.colours(tile), self.layout.player(tile));
            let mark = |face: usize| match player {
                _ if lights[face] == Colour::OFF => None,
                Some(player) => (face == 0).then_some(player),
                None => self.shown[tile][face],
            };
            std::array::from_fn(|face| (lights[face], mark(face)))
        })
    }
}

impl SaveTrigger {
    fn of(layout: &Layout) -> Self {
        let states = || layout.tiles().map(|tile| layout.table.state(tile));
        let statuses: Vec<_> = states().map(raid::Tile::status).collect();
        let is_for_bot = |tile| layout.table.state(tile).is_bot_ship();
        let ship = |tile| Some((tile, layout.player(tile)?, is_for_bot(tile)));
        Self {
            places: layout.places.clone(),
            ships: layout.tiles().filter_map(ship).collect(),
            landings: statuses.iter().map(|status| status.landings).collect(),
            bots: states().flat_map(|state| state.bots().iter()).collect(),
            round: statuses.iter().map(|status| status.round).max(),
            is_settled: statuses.iter().all(|status| status.is_settled),
            loss: layout.loss,
        }
    }
}
