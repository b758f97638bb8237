//! Which presses come too soon to be meant.
//!
//! A press that began before the screen changed, or just after, was aimed at what was there
//! before. A front end says when each press began, and a keeper's [`Guard`] judges it.

use std::time::Duration;

/// How long a new screen must have been up before a press can be meant for it.
pub const SETTLING: Duration = Duration::from_millis(300);

/// One press of a key, a button or a finger, at the moment that it acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    age: Duration,
    screen_age: Duration,
}

impl Press {
    /// A press that began just now, on a screen that the front end has long been showing.
    pub const FRESH: Self = Self::new(Duration::ZERO, Duration::MAX);

    /// A press that began `age` ago. The front end last changed its screen `screen_age` ago, as by
    /// closing a dialog. Every repeat of a held key is as old as the first.
    pub const fn new(age: Duration, screen_age: Duration) -> Self {
        Self { age, screen_age }
    }

    /// Whether it began before the front end's screen had settled.
    pub fn is_hasty(self) -> bool {
        self.screen_age < self.age.saturating_add(SETTLING)
    }
}

/// Remembers when a game last changed what a press would do. At first it never has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard {
    since_change: Duration,
}

impl Default for Guard {
    fn default() -> Self {
        Self {
            since_change: Duration::MAX,
        }
    }
}

impl Guard {
    /// Lets time pass.
    pub fn tick(&mut self, elapsed: Duration) {
        self.since_change = self.since_change.saturating_add(elapsed);
    }

    /// Notes a new board, a new phase or a question. An ordinary move is no such change.
    pub fn screen_changed(&mut self) {
        self.since_change = Duration::ZERO;
    }

    /// Whether `press` began on the screen that shows now, however soon. That is enough for
    /// something that can lose nothing.
    pub fn is_on_this_screen(&self, press: Press) -> bool {
        press.age <= press.screen_age.min(self.since_change)
    }

    /// Whether `press` may do something that cannot be taken back.
    pub fn trusts(&self, press: Press) -> bool {
        !Press::new(press.age, press.screen_age.min(self.since_change)).is_hasty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_press_counts_only_if_it_began_after_the_screen_had_settled() {
        let mut guard = Guard::default();
        assert!(guard.trusts(Press::FRESH));
        guard.screen_changed();
        guard.tick(ms(299));
        assert!(!guard.trusts(Press::FRESH));
        guard.tick(ms(1));
        assert!(guard.trusts(Press::FRESH));
        guard.tick(ms(5000));
        assert!(guard.trusts(Press::new(ms(5000), Duration::MAX)));
        assert!(!guard.trusts(Press::new(ms(5001), Duration::MAX)));
    }

    #[test]
    fn the_front_ends_own_changes_count_too() {
        let guard = Guard::default();
        assert!(!guard.trusts(Press::new(ms(80), ms(379))));
        assert!(guard.trusts(Press::new(ms(80), ms(380))));
    }
}
