//! Starting games, and the settings that they start from. None ever takes another's place in the store.

use std::time::Duration;

use store::Store;
use store::press::Guard;
use store::shelf::{Shelf, Shelved};
use sweeper::coach::LESSONS;
use sweeper::{Board, Daily, Dealer, Level, Logic, Undealable, is_named, level_name};

use super::state::Keeper;
use crate::daily::Help;
use crate::game::{Game, Origin};
use crate::history::{History, Row};
use crate::link;
use crate::settings::Settings;

impl Keeper {
    /// Shows the game last played, or else a new one. The player's clocks are `minutes_east` ahead
    /// of UTC, which decides the daily board.
    pub fn open(store: &Store, minutes_east: i32) -> Self {
        let (game, refusal) = first_game(store, None);
        let mut keeper = Self {
            store: store.clone(),
            shelf: Shelf::new(store),
            history: History::new(store, minutes_east),
            given_away: Default::default(),
            records: store.merged(),
            minutes_east,
            game,
            ticket: None,
            left: None,
            abandoned: None,
            listed: Vec::new(),
            guard: Guard::default(),
            unsynced: Duration::ZERO,
            is_attended: false,
            back_for: None,
            is_paused: false,
            is_away: false,
            is_sideways: false,
            remark: None,
            coaching: Default::default(),
        };
        if let Some(entry) = keeper.shelf.latest(|_| true) {
            keeper.show(entry.game, Some(entry.ticket));
            keeper.is_paused = keeper.is_paused_elsewhere();
            keeper.say_resumed();
        } else if let Some(refusal) = refusal {
            keeper.refuse(refusal);
        }
        keeper.add_pending();
        // Opening is the front end's own change of screen.
        keeper.guard = Guard::default();
        keeper
    }

    /// Leaves a game that is over for a new one, as suits a program that has just been started.
    pub fn skip_result(&mut self) {
        if self.game.is_over() {
            self.deal_again();
            self.guard = Guard::default();
        }
    }

    /// Deals a game of `level`, and remembers that and any `logic`. A refusal changes nothing.
    pub fn start(&mut self, level: Level, logic: Option<Logic>) -> Result<(), Undealable> {
        let dealer = Dealer::new(
            level,
            logic.unwrap_or(Settings::of(&self.store).logic).on(level),
        )?;
        if let Some(logic) = logic {
            self.set_logic(logic);
        }
        self.change_settings(|settings| {
            settings.level = level;
            if !is_named(level) {
                settings.custom = level;
            }
        });
        self.begin(Game::undealt(dealer, self.store.seed() as u32));
        Ok(())
    }

    /// Chooses the logic of new boards, and of this one if it has not been dealt yet.
    pub fn set_logic(&mut self, logic: Logic) {
        self.change_settings(|settings| settings.logic = logic);
        let level = self.game.level();
        if self.game.is_fresh() {
            let (game, refusal) = first_game(&self.store, Some(level));
            (self.game, self.remark) = (game, None);
            if let Some(refusal) = refusal {
                self.refuse(refusal);
            }
        }
    }

    fn change_settings(&self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Settings::of(&self.store);
        change(&mut settings);
        self.store
            .update(|stored: &mut Settings| *stored = settings);
    }

    /// Chooses whether a left click on a number chords.
    pub fn set_click_chords(&mut self, chords: bool) {
        self.change_settings(|settings| settings.click_chords = chords);
    }

    /// Turns the tunes on or off.
    pub fn set_sound(&mut self, sound: bool) {
        self.change_settings(|settings| settings.sound = sound);
        self.remark(if sound {
            "Sound is on."
        } else {
            "Sound is off."
        });
    }

    /// Resumes the game on `board`, or starts one.
    pub fn open_board(&mut self, board: &Board) {
        if board.level().mines == 0 {
            return self.refuse("That board has no mines, so there is nothing to play.");
        }
        let today = self.today();
        let origin = match today.has_board(board) {
            true => Origin::DailyReplay(today.day()),
            false => Origin::Shared,
        };
        let fresh = Game::given(board, origin, self.store.now());
        let board = fresh.board();
        if self.game.is_under_way() && self.game.board() == board {
            return self.say_resumed();
        }
        if !self.resume_any(&|game| game.board() == board) {
            Help::note(&self.store, &fresh, |help| help.link = true);
            self.begin(fresh);
            self.store_game();
        }
    }

    /// The same for the text of a link. One that holds no board gets a [message](Self::message).
    pub fn open_link(&mut self, text: &str) {
        match link::read(text) {
            Ok(board) => self.open_board(&board),
            Err(why) => self.refuse(why),
        }
    }

    /// Shows today's board: the game on it, finished or not, or else a new one.
    pub fn open_daily(&mut self) {
        let today = self.today();
        let origin = Origin::Daily(today.day());
        if self.resume_any(&|game| game.origin() == origin) {
            return;
        }
        let result = self.daily_result();
        if let Some(finished) = result.as_ref().and_then(Row::game) {
            return self.begin(finished);
        }
        let origin = if result.is_some() {
            Origin::DailyReplay(today.day())
        } else {
            origin
        };
        self.begin(Game::given(&today.board(), origin, self.store.now()));
        self.store_game();
    }

    /// Starts or resumes one of the lessons, counted from 0.
    pub fn open_lesson(&mut self, number: usize) {
        let origin = Origin::Lesson(number as u8);
        if let Some(lesson) = LESSONS.get(number)
            && !self.resume_any(&|game| game.origin() == origin)
        {
            self.begin(Game::set_up(lesson.field(), None, origin, self.store.now()));
        }
    }

    /// Deals another game at the player's word.
    pub(super) fn restart(&mut self) {
        self.save();
        let abandoned = match self.game.is_fresh() {
            true => self.abandoned.take(),
            false => self
                .ticket
                .clone()
                .filter(|_| self.game.has_only_its_opening()),
        };
        self.deal_again();
        self.abandoned = abandoned;
    }

    fn deal_again(&mut self) {
        if let Origin::Lesson(number) = self.game.origin()
            && usize::from(number) + 1 < LESSONS.len()
        {
            return self.open_lesson(usize::from(number) + 1);
        }
        let (game, refusal) = first_game(&self.store, self.dealt_level());
        self.begin(game);
        if let Some(refusal) = refusal {
            self.refuse(refusal);
        }
    }

    pub(super) fn replay(&mut self) {
        if let Some(game) = self.game.again(self.store.now()) {
            self.begin(game);
        }
    }

    pub(super) fn today(&self) -> Daily {
        Daily::at(self.store.now(), self.minutes_east)
    }

    /// The level for another game like this one. A board from elsewhere may be of any odd size.
    pub(super) fn dealt_level(&self) -> Option<Level> {
        let level = self.game.level();
        match self.game.origin() {
            Origin::Dealt | Origin::Replay => Some(level),
            Origin::Shared => Some(level).filter(|&level| is_named(level)),
            Origin::Daily(_) | Origin::DailyReplay(_) | Origin::Lesson(_) => None,
        }
    }

    /// Shows a game that is not on the shelf, and says where the one before has gone.
    pub(super) fn begin(&mut self, game: Game) {
        self.save();
        let waiting = self.shelf.latest(|other| other.continues(&self.game));
        let waiting = waiting.filter(|entry| entry.game.is_under_way());
        let id = waiting.map(|entry| entry.ticket.id());
        let left = id.or(self.left.filter(|_| self.game.is_fresh()));
        self.is_paused = false;
        self.show(game, None);
        // A lesson and a result have words of their own.
        self.left = left.filter(|_| self.coaching.comment.is_none() && !self.game.is_over());
        if self.left.is_some() {
            self.remark(if self.store.is_failing() {
                "The game that you left is on the shelf, but could not be saved."
            } else {
                "The game that you left waits on the shelf."
            });
        }
    }
}

pub(super) fn title_of(game: &Game) -> &'static str {
    let lesson = match game.origin() {
        Origin::Lesson(number) => LESSONS.get(usize::from(number)),
        _ => None,
    };
    lesson.map_or(game.title(), |lesson| lesson.title())
}

/// A new game of `level`, or of the level last chosen. Where that does not go with the chosen
/// logic it has the usual logic, or the usual level too, and comes with the reason.
pub(super) fn first_game(store: &Store, level: Option<Level>) -> (Game, Option<String>) {
    let level = level.unwrap_or(Settings::of(store).level);
    let (dealer, refusal) = match Dealer::new(level, Settings::of(store).logic.on(level)) {
        Ok(dealer) => (dealer, None),
        Err(refusal) => {
            let usual = Dealer::new(level, Logic::default())
                .or_else(|_| Dealer::new(Settings::default().level, Logic::default()));
            let usual = usual.expect("the defaults go together");
            let (name, logic) = (level_name(usual.level()), usual.logic().name());
            (
                usual,
                Some(format!("{refusal} This is {name} with {logic} logic.")),
            )
        }
    };
    (Game::undealt(dealer, store.seed() as u32), refusal)
}
