//! What is kept beside the handheld's EEPROM: best times that merge, and the running clock, which
//! the console itself saves only now and then to spare its EEPROM.

use mines::handheld::BestTimes;
use serde::{Deserialize, Serialize};
use store::save::Stored;
use store::{Merge, Store, StoredEeprom};

use super::tinyminez::{MinesHandheld, TinyMinez};
use crate::fnv;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Times {
    best: BestTimes,
    clock: Option<Clock>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Clock {
    /// When it was read, in milliseconds since 1970.
    at: u64,
    seconds: u16,
    /// The fingerprint of the EEPROM whose game it times.
    eeprom: u32,
}

impl Stored for Times {
    const KIND: &'static str = "handheld-times";
    const VERSION: u32 = 1;
    const TITLE: &'static str = "list of the handheld's times";
}

impl Merge for Times {
    fn merge(&mut self, other: &Self) {
        for (best, other) in self.best.iter_mut().zip(other.best) {
            *best = [*best, other].into_iter().flatten().min();
        }
        // Of two readings in one millisecond, the one that is being taken in is the later.
        let time = |clock: Option<Clock>| clock.map(|clock| (clock.at, clock.seconds));
        if time(other.clock) >= time(self.clock) {
            self.clock = other.clock;
        }
    }
}

impl Times {
    /// Gives these times to a console that has gone on from `stored`.
    pub fn apply(&self, console: &mut MinesHandheld, stored: Option<&StoredEeprom>) {
        console.merge_best_times(self.best);
        if let Some(clock) = self.clock
            && stored.map(fingerprint) == Some(clock.eeprom)
            && console.clock().is_some_and(|own| own < clock.seconds)
        {
            console.raise_clock(clock.seconds);
        }
    }

    /// Takes the times of a console that has gone on from `stored`, and tells whether any is new.
    pub fn note(
        &mut self,
        console: &MinesHandheld,
        stored: Option<&StoredEeprom>,
        store: &Store,
    ) -> bool {
        let (best, seconds) = (console.best_times(), console.clock());
        let reading = seconds.map(|seconds| (seconds, stored.map_or(0, fingerprint)));
        if best == self.best && reading == self.clock.map(|clock| (clock.seconds, clock.eeprom)) {
            return false;
        }
        self.best = best;
        self.clock = reading.map(|(seconds, eeprom)| Clock {
            at: store.now(),
            seconds,
            eeprom,
        });
        true
    }
}

/// The best times in `store`, even those that only an EEPROM from before this list holds.
pub(crate) fn best_times(store: &Store) -> BestTimes {
    let mut times: Times = store.merged();
    if let Some(eeprom) = store.load::<StoredEeprom>() {
        let best = MinesHandheld::switch_on(eeprom.bytes(), 0).best_times();
        times.merge(&Times { best, clock: None });
    }
    times.best
}

/// Adds best times from elsewhere to `store`, and says how many of them are better.
pub(crate) fn merge_best_times(store: &Store, best: BestTimes) -> usize {
    let before = best_times(store);
    store.merge(&Times { best, clock: None });
    let pairs = before.into_iter().zip(best_times(store));
    pairs.filter(|(before, after)| before != after).count()
}

fn fingerprint(eeprom: &StoredEeprom) -> u32 {
    fnv::hash(eeprom.bytes().iter().copied())
}
