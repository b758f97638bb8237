//! The game itself: making moves, and what follows from them.

use std::time::Duration;

use sweeper::tiles::stepped;
use sweeper::{
    Board, Cover, Dealer, Field, Level, Logic, Measures, Pos, Status, Tile, Undealable, level_name,
};

use super::start::{Eligibility, Origin, Start};
use super::step::{Action, Step};
use super::timeline::Timeline;
use crate::effect::Effect;
use crate::records::Records;

/// One game of TinyMinez. Its list of steps only grows: an undo is a step too.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub(super) start: Start,
    pub(super) steps: Vec<Step>,
    /// Where the steps lead.
    timeline: Timeline,
    pub(super) cursor: Pos,
    pub(super) elapsed: Duration,
    /// Clicks that changed nothing. They count against efficiency.
    pub(super) wasted: u32,
    /// Whether it beat the record when it was won.
    pub(super) is_record: bool,
}

impl Game {
    /// A covered board that waits for its mines.
    pub(crate) fn undealt(dealer: Dealer, seed: u32) -> Self {
        let field = Field::new(dealer.level()).expect("a dealer's level fits");
        Self::at(Start {
            seed: Some(seed),
            logic: Some(dealer.logic()),
            ..Start::on(field, None, Origin::Dealt)
        })
    }

    /// A game on a given board, whose opening is uncovered already.
    pub(crate) fn given(board: &Board, origin: Origin, now: u64) -> Self {
        let (field, opening) = board.open();
        Self::set_up(field, opening, origin, now)
    }

    /// A game from any position.
    pub(crate) fn set_up(field: Field, opening: Option<Pos>, origin: Origin, now: u64) -> Self {
        Self::at(Start {
            begun: now,
            ..Start::on(field, opening, origin)
        })
    }

    /// The same board from its opening, once it has been dealt.
    pub(crate) fn again(&self, now: u64) -> Option<Self> {
        let origin = match self.start.origin {
            Origin::Dealt => Origin::Replay,
            Origin::Daily(day) => Origin::DailyReplay(day),
            // A lesson starts from a position of its own.
            lesson @ Origin::Lesson(_) => {
                return Some(Self::set_up(self.start.field.clone(), None, lesson, now));
            }
            other => other,
        };
        let mut game = Self::given(&self.board()?, origin, now);
        game.start.logic = self.start.logic;
        Some(game)
    }

    pub(super) fn at(start: Start) -> Self {
        let Level { width, height, .. } = start.field.level();
        Self {
            steps: Vec::new(),
            timeline: Timeline::new(start.field.clone()),
            cursor: start.opening.unwrap_or(Pos::new(width / 2, height / 2)),
            elapsed: start.clock,
            wasted: 0,
            is_record: false,
            start,
        }
    }

    /// Does what [`play`](Self::play) does, and first lays the mines if `act` is the first move.
    /// Only a level from a version 1 save can be refused.
    pub(crate) fn deal_and_play(&mut self, act: Action, now: u64) -> Result<Effect, Undealable> {
        if let (Some(seed), Action::Uncover(opening)) = (self.start.seed, act)
            && self.level().contains(opening)
            && self.field().cover(opening) == Cover::Covered
        {
            let flags = Vec::from_iter(self.timeline.moves());
            let dealer = Dealer::new(self.level(), self.logic().unwrap_or_default())?;
            self.start.lay(&dealer.deal(opening, seed.into()), now);
            self.timeline = Timeline::new(self.start.field.clone());
            for flag in flags {
                self.record(flag);
            }
        }
        Ok(self.play(act))
    }

    /// Makes a move, an undo or a redo, and puts the cursor there. `Uncover` on a number chords.
    pub(super) fn play(&mut self, act: Action) -> Effect {
        let act = match act {
            Action::Uncover(pos) if self.field().cover(pos) == Cover::Open => Action::Chord(pos),
            other => other,
        };
        let subject = match act {
            Action::Undo => self.timeline.last(),
            Action::Redo => self.timeline.next(),
            _ => Some(act),
        };
        let Some(pos) = subject.and_then(Action::tile) else {
            return Effect::Nothing;
        };
        self.set_cursor(pos);
        // A flag before the first move becomes a step with that move.
        let is_made = match self.is_fresh() {
            true => matches!(act, Action::Flag(_)) && self.timeline.apply(act),
            false => self.record(act),
        };
        if !is_made {
            self.waste_click(pos);
            return Effect::Nothing;
        }
        match act {
            Action::Undo => Effect::Unflagged,
            _ => Effect::of(self.field(), pos),
        }
    }

    /// Counts a click at `pos` that changed nothing.
    pub(crate) fn waste_click(&mut self, pos: Pos) {
        self.set_cursor(pos);
        self.wasted = self.wasted.saturating_add(self.is_under_way().into());
    }

    /// Whether it was dealt for this game, and nothing has been done since its first move.
    pub(crate) fn has_only_its_opening(&self) -> bool {
        self.origin() == Origin::Dealt && self.is_under_way() && self.steps.len() == 1
    }

    /// Adds a step, if the rules allow it.
    pub(super) fn record(&mut self, act: Action) -> bool {
        let is_made = self.timeline.apply(act);
        if is_made {
            let at = Duration::from_millis(self.elapsed.as_millis() as u64);
            self.steps.push(Step { at, act });
        }
        is_made
    }

    /// Notes help that the player has had, once for each position.
    pub(crate) fn note(&mut self, help: Action) {
        if self.steps.last().is_none_or(|last| last.act != help) {
            self.record(help);
        }
    }

    pub(crate) fn tick(&mut self, elapsed: Duration) {
        if self.is_under_way() {
            self.elapsed = self.elapsed.saturating_add(elapsed);
        }
    }

    pub(crate) fn set_cursor(&mut self, pos: Pos) {
        if self.level().contains(pos) {
            self.cursor = pos;
        }
    }

    /// Moves the cursor, wrapping at the edges.
    pub(crate) fn move_cursor(&mut self, right: i8, down: i8) {
        self.cursor = stepped(self.level(), self.cursor, right, down);
    }

    /// Offers the time of a won game to `records`, if it may set one.
    pub(crate) fn claim_record(&mut self, records: &mut Records) {
        self.is_record =
            self.eligibility() == Eligibility::Fair && records.submit(self.level(), self.elapsed);
    }

    /// Whether the first move has yet to lay the mines.
    pub fn is_fresh(&self) -> bool {
        self.start.seed.is_some()
    }

    pub(crate) fn field(&self) -> &Field {
        self.timeline.field()
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The position before the first step, and the clock then.
    pub(crate) fn start_position(&self) -> (&Field, Duration) {
        (&self.start.field, self.start.clock)
    }

    /// When its mines were laid, in milliseconds since 1970.
    pub(crate) fn begun(&self) -> u64 {
        self.start.begun
    }

    /// Whether it has been won or lost before, and taken back.
    pub(crate) fn has_ended_before(&self) -> bool {
        let mut line = Timeline::new(self.start.field.clone());
        let last_move = self
            .steps
            .iter()
            .rposition(|step| step.act != Action::Disclose);
        self.steps[..last_move.unwrap_or(0)].iter().any(|step| {
            line.apply(step.act);
            line.field().status() != Status::Playing
        })
    }

    /// All that the player has done, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The board's size and number of mines.
    pub fn level(&self) -> Level {
        self.field().level()
    }

    /// Where its board came from.
    pub fn origin(&self) -> Origin {
        self.start.origin
    }

    /// The logic that its board was dealt for, if that is known.
    pub fn logic(&self) -> Option<Logic> {
        self.start.logic
    }

    /// What to call it: "Shared board", say, or the [name of its level](level_name).
    pub fn title(&self) -> &'static str {
        self.origin().title().unwrap_or(level_name(self.level()))
    }

    /// What the player sees at `pos`.
    pub fn tile(&self, pos: Pos) -> Tile {
        self.field().tile(pos)
    }

    /// Whether it is won, lost or still on.
    pub fn status(&self) -> Status {
        self.field().status()
    }

    /// Whether the mines are laid and it is not over.
    pub fn is_under_way(&self) -> bool {
        self.start.seed.is_none() && !self.is_over()
    }

    /// Whether it is won or lost.
    pub fn is_over(&self) -> bool {
        self.status() != Status::Playing
    }

    /// Mines less flags.
    pub fn mines_left(&self) -> i32 {
        self.field().mines_left()
    }

    /// The time played.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The tile that keys act on.
    pub fn cursor(&self) -> Pos {
        self.cursor
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        !self.is_fresh() && self.timeline.last().is_some()
    }

    /// Whether there is a move to make again.
    pub fn can_redo(&self) -> bool {
        self.timeline.next().is_some()
    }

    /// The board, for its id. `None` before the first move.
    pub fn board(&self) -> Option<Board> {
        let is_laid = self.start.seed.is_none();
        is_laid.then(|| Board::under(self.field(), self.start.opening))
    }

    /// Whether it can set a record, or why not.
    pub fn eligibility(&self) -> Eligibility {
        let forfeited = self.steps.iter().find_map(|step| match step.act {
            Action::Hint => Some(Eligibility::Hinted),
            Action::Undo => Some(Eligibility::Undone),
            Action::Disclose => Some(Eligibility::Disclosed),
            _ => None,
        });
        let mut moves = self
            .steps
            .iter()
            .filter(|step| !matches!(step.act, Action::Flag(_)));
        let is_walkover =
            self.status() == Status::Won && moves.nth(1).is_none() && self.start.is_covered();
        match self.origin().eligibility() {
            Eligibility::Fair if is_walkover => Eligibility::Walkover,
            Eligibility::Fair => forfeited.unwrap_or(Eligibility::Fair),
            given => given,
        }
    }

    /// Whether it stands as won, and beat the record for its level.
    pub fn is_record(&self) -> bool {
        self.is_record && self.eligibility() == Eligibility::Fair
    }

    /// Whether it is known to have been played with no flag.
    pub fn is_flagless(&self) -> bool {
        let is_flag = |step: &Step| matches!(step.act, Action::Flag(_));
        !self.steps.iter().any(is_flag) && self.start.clicks().is_some()
    }

    /// The share of the safe tiles that is uncovered, as a percentage. Only a win is 100.
    pub fn cleared(&self) -> u8 {
        let (level, field) = (self.level(), self.field());
        let is_clear = |&pos: &Pos| field.cover(pos) == Cover::Open && !field.has_mine(pos);
        let safe = level.positions().count() - usize::from(level.mines);
        (100 * level.positions().filter(is_clear).count() / safe.max(1)) as u8
    }

    /// The uncoverings, flags and chords made since the start, wasted ones too.
    pub(crate) fn own_clicks(&self) -> u32 {
        let moves = self.steps.iter().filter(|step| step.act.tile().is_some());
        (moves.count() as u32).saturating_add(self.wasted)
    }

    /// How much of the board is solved, and in how many clicks.
    pub fn measures(&self) -> Measures {
        let own = self.own_clicks();
        let clicks = self.start.clicks().map(|given| own.saturating_add(given));
        Measures::of(self.field(), clicks, self.elapsed)
    }
}
