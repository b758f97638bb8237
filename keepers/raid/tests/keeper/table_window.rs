//! A window on the loose tiles, for the tests of the table.

use play::table::{Cell, Gesture};
use raid::Player;
use raid_keeper::geometry::{Point, centre};
use raid_keeper::table_keeper::{Aim, TableKeeper};
use store::{Memory, Storage, Store};

pub const KEY: &str = "raid-table";
pub const BLUE: usize = 7;
pub const YELLOW: usize = 8;
/// Where each longship waits, and where each lands first.
pub const HOMES: [Cell; 2] = [(-3, 3), (0, 3)];
pub const WEST: Cell = (-2, 0);
pub const EAST: Cell = (2, 0);

/// A window on the table, and a hand in it.
pub struct Window {
    pub memory: Memory,
    pub store: Store,
    pub table: TableKeeper,
}

impl Window {
    pub fn open(memory: &Memory) -> Self {
        Self::seeded(memory, 1)
    }

    /// The stored table in a storage of its own, with tiles whose clocks come from `seed`.
    pub fn fork(&self, seed: u64) -> Self {
        let memory = Memory::default();
        memory.write(KEY, &self.stored().unwrap()).unwrap();
        Self::seeded(&memory, seed)
    }

    fn seeded(memory: &Memory, seed: u64) -> Self {
        let store = Store::new(memory.window(), seed);
        let table = TableKeeper::open(store.clone());
        let memory = memory.window();
        Self {
            memory,
            store,
            table,
        }
    }

    pub fn on(text: &str) -> Self {
        let memory = Memory::default();
        memory.write(KEY, text).unwrap();
        Self::open(&memory)
    }

    /// Seven tiles of fresh land, and Blue's and Yellow's longships, made by following the prompts.
    pub fn set_up() -> Self {
        let mut window = Self::open(&Memory::default());
        window.drag(BLUE, (-2, 2));
        window.drag(YELLOW, (0, 2));
        window.until("Press and hold");
        window.tap(0, Gesture::LongPress);
        window.until("Drag a tile away");
        for (ship, home) in [BLUE, YELLOW].into_iter().zip(HOMES) {
            window.drag(ship, home);
            window.until("Double tap the lone tile");
            window.tap(ship, Gesture::DoubleTap);
            window.pass(1500);
        }
        window.until("change its colour");
        window.tap(YELLOW, Gesture::Tap);
        window.until("Drag the Blue longship");
        window
    }

    pub fn reloaded(&self) -> Self {
        Self::open(&self.memory)
    }

    pub fn stored(&self) -> Option<String> {
        self.memory.read(KEY).unwrap()
    }

    pub fn pass(&mut self, millis: u32) {
        (0..millis / 20).for_each(|_| self.table.advance(20));
    }

    pub fn drag(&mut self, tile: usize, to: Cell) {
        self.table.lift(tile);
        self.pass(300);
        let (hand, reach) = (centre(to), Point { x: 9.0, y: 9.0 });
        self.table.put_down(tile, Aim { hand, reach });
    }

    pub fn tap(&mut self, tile: usize, gesture: Gesture) {
        self.pass(600);
        self.table.gesture(tile, gesture);
        self.pass(gesture.millis());
    }

    pub fn says(&self, words: &str) -> bool {
        let advice = self.table.advice();
        advice.prompt.contains(words) || advice.detail.contains(words)
    }

    #[track_caller]
    pub fn until(&mut self, words: &str) {
        for _ in 0..1000 {
            if self.says(words) {
                return;
            }
            self.pass(20);
        }
        panic!("{words:?} never came after {:?}", self.table.advice());
    }

    #[track_caller]
    pub fn land(&mut self, ship: usize, at: Cell) {
        self.drag(ship, at);
        self.until("has landed");
        self.drag(ship, HOMES[ship - BLUE]);
    }

    #[track_caller]
    pub fn reveal(&mut self) {
        self.tap(0, Gesture::DoubleTap);
        self.until("revealed");
        self.pass(5000);
    }

    pub fn spaces(&self, player: Player) -> usize {
        let land = self.table.faces().take(BLUE).flatten();
        land.filter(|&(_, mark)| mark == Some(player)).count()
    }
}
