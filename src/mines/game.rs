//! The full-size board in play: keys and clicks become the keeper's intents.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use mines_keeper::{Effect, Intent, Keeper, Origin, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Text;
use sweeper::level_size;
use sweeper::words::time_text;
use sweeper::{Pos, Status};
use terminal::window::theme::{ACCENT, MUTED};
use terminal::window::{Button, Flow, Host, Input, Key, KeyHint, Note, Screen, Theme};

use super::board_view::BoardView;
use super::help;
use super::levels::Levels;
use super::replay::ReplayScreen;
use super::shared::SharedKeeper;
use super::stage::{self, MESSAGE_LINES, MESSAGE_WIDTH};

pub struct Game {
    shared: SharedKeeper,
    view: BoardView,
    /// What came of copying or pasting. It shows until the next key or click.
    notice: Option<&'static str>,
}

impl Game {
    pub fn new(keeper: Keeper) -> Self {
        Self {
            shared: Rc::new(RefCell::new(keeper)),
            view: BoardView::default(),
            notice: None,
        }
    }

    fn act(&self, intent: Intent, host: &mut Host) {
        let mut keeper = self.shared.borrow_mut();
        let effect = keeper.act(intent, host.press()).effect;
        if effect != Effect::Nothing && keeper.has_sound() {
            let notes = effect.notes();
            host.speaker
                .play(notes.map(|mines::Note { hertz, millis }| Note { hertz, millis }));
        }
        print_result_on_exit(&keeper, host);
    }

    fn press(&mut self, key: Key, host: &mut Host) -> Flow {
        let cursor = self.shared.borrow().game().cursor();
        let intent = match key {
            Key::Char(' ') | Key::Enter => Intent::Uncover(cursor),
            Key::Char('f') => Intent::Flag(cursor),
            Key::Char('u' | 'z') => Intent::Undo,
            Key::Char('y') => Intent::Redo,
            Key::Char('h') => Intent::Hint,
            Key::Char('o') => Intent::Odds,
            Key::Char('p') => Intent::Pause,
            Key::Char('n') | Key::F(2) => Intent::New,
            Key::Char('r') => Intent::Replay,
            Key::Char('b') => Intent::GoBack,
            _ => return self.navigate(key, host),
        };
        self.act(intent, host);
        Flow::Stay
    }

    /// Answers the keys that change no game.
    fn navigate(&mut self, key: Key, host: &mut Host) -> Flow {
        if key == Key::Esc {
            self.save(host);
            return Flow::Open(Box::new(Levels::new(&self.shared)));
        }
        let mut keeper = self.shared.borrow_mut();
        let (Pos { x, y }, level) = (keeper.game().cursor(), keeper.game().level());
        match key {
            Key::Left => keeper.move_cursor(-1, 0),
            Key::Right => keeper.move_cursor(1, 0),
            Key::Up => keeper.move_cursor(0, -1),
            Key::Down => keeper.move_cursor(0, 1),
            Key::Home => keeper.point_at(Pos::new(0, y)),
            Key::End => keeper.point_at(Pos::new(level.width - 1, y)),
            Key::PageUp => keeper.point_at(Pos::new(x, 0)),
            Key::PageDown => keeper.point_at(Pos::new(x, level.height - 1)),
            Key::Char('c') => self.notice = Some(copy(&keeper, host)),
            Key::Char('m') => {
                let sound = keeper.has_sound();
                keeper.set_sound(!sound);
            }
            Key::Char('v') if keeper.game().is_over() => {
                return Flow::Open(Box::new(ReplayScreen::of_game(
                    keeper.title(),
                    keeper.game(),
                )));
            }
            Key::Char('?') => return Flow::Open(Box::new(help::Help::default())),
            _ => {}
        }
        Flow::Stay
    }

    fn message(&self, keeper: &Keeper) -> Text<'static> {
        if let Some(notice) = self.notice {
            return notice.fg(ACCENT).into();
        }
        let Some(message) = keeper.message() else {
            let advice =
                "Uncover any tile: the first is always safe. Left click uncovers, right flags.";
            return Text::from_iter(keeper.game().is_fresh().then(|| advice.fg(MUTED)));
        };
        let is_result = matches!(message.tone, Tone::Won | Tone::Lost);
        let mut text = stage::text(message);
        if is_result {
            let taken: usize = text.iter().map(|line| lines_for(line.width() + 8)).sum();
            let room = usize::from(MESSAGE_LINES).saturating_sub(taken);
            // Part of an id would only mislead.
            let lines = Some(lines_to_share(keeper)).filter(|lines| lines.len() <= room);
            text.extend(lines.into_iter().flatten().map(|line| line.fg(MUTED)));
        }
        text
    }
}

fn lines_for(width: usize) -> usize {
    width.div_ceil(MESSAGE_WIDTH.into())
}

fn is_lesson(keeper: &Keeper) -> bool {
    matches!(keeper.game().origin(), Origin::Lesson(_))
}

/// A finished daily board's line to share, or any other board's id, cut into lines.
fn lines_to_share(keeper: &Keeper) -> Vec<String> {
    if let Some(line) = keeper.daily_line() {
        return vec![line];
    }
    let id = keeper.board_id().filter(|_| !is_lesson(keeper));
    let letters = Vec::from_iter(id.map(|id| format!("Id {id}")).unwrap_or_default().chars());
    Vec::from_iter(letters.chunks(MESSAGE_WIDTH.into()).map(String::from_iter))
}

fn print_result_on_exit(keeper: &Keeper, host: &mut Host) {
    if let Some(line) = keeper.daily_line() {
        host.print_on_exit(line);
    } else if let Some(id) = keeper
        .board_id()
        .filter(|_| keeper.game().is_over() && !is_lesson(keeper))
    {
        host.print_on_exit(format!(
            "To play or share the last board: kilocade mines {id}"
        ));
    }
}

fn copy(keeper: &Keeper, host: &mut Host) -> &'static str {
    let text = keeper.daily_line().or_else(|| keeper.board_id());
    let Some(text) = text.filter(|_| keeper.game().is_over()) else {
        return "The id gives the mines away, so it comes when the game ends.";
    };
    host.copy(text);
    print_result_on_exit(keeper, host);
    "It is on the clipboard, if this terminal allows that. It is also printed when you quit."
}

impl Screen for Game {
    fn title(&self) -> String {
        let keeper = self.shared.borrow();
        let size = level_size(keeper.game().level());
        format!("TinyMinez · {} · {size}", keeper.title())
    }

    fn keys(&self) -> Vec<KeyHint> {
        let keeper = self.shared.borrow();
        let (game, is_daily) = (keeper.game(), keeper.daily_line().is_some());
        let hint = if keeper.has_more_hint() {
            "more"
        } else {
            "hint"
        };
        let new = if keeper.has_next_lesson() {
            "next"
        } else {
            "new"
        };
        let copy = if is_daily { "copy result" } else { "copy id" };
        let (uncover, flag) = ((' ', "uncover"), ('f', "flag"));
        let letters: &[(char, &str)] = match game.status() {
            _ if keeper.is_paused() => &[('p', "play on")],
            Status::Lost => &[
                ('n', new),
                ('u', "undo"),
                ('r', "replay"),
                ('v', "watch"),
                ('c', copy),
            ],
            Status::Won => &[('n', new), ('r', "replay"), ('v', "watch"), ('c', copy)],
            _ if game.can_redo() => &[uncover, flag, ('h', hint), ('u', "undo"), ('y', "redo")],
            _ if keeper.can_go_back() => &[uncover, flag, ('h', hint), ('b', "back to that game")],
            _ => &[uncover, flag, ('h', hint), ('n', new)],
        };
        let is_plain =
            !(game.is_over() || game.can_redo() || keeper.is_paused() || keeper.can_go_back());
        let mut keys = Vec::from_iter(is_plain.then(|| KeyHint::label("←↑↓→", "move")));
        keys.extend(
            letters
                .iter()
                .map(|&(letter, does)| KeyHint::new(Key::Char(letter), does)),
        );
        keys.extend([
            KeyHint::new(Key::Esc, "levels"),
            KeyHint::new(Key::Char('?'), "help"),
        ]);
        keys
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let keeper = self.shared.borrow();
        let (scene, message) = (keeper.scene(), self.message(&keeper));
        let best = (
            "Best",
            keeper.best(scene.level).map_or("-".into(), time_text),
        );
        stage::draw(&mut self.view, &scene, best, message, area, buffer, theme);
    }

    fn input(&mut self, input: Input, host: &mut Host) -> Flow {
        if !matches!(input, Input::Hover(_)) {
            // A terminal may say that the focus has gone, and never that it is back.
            self.focus(true, host);
            self.notice = None;
        }
        match input {
            Input::Hover(at) => {
                if let Some(pos) = self.view.point_at(at) {
                    self.shared.borrow_mut().point_at(pos);
                }
            }
            Input::Click(button, at) => {
                if let Some(pos) = self.view.scroll_at(at) {
                    self.shared.borrow_mut().point_at(pos);
                } else if let Some(pos) = self.view.point_at(at) {
                    let intent = match button {
                        Button::Left => Intent::Click,
                        Button::Right => Intent::Flag,
                        Button::Middle => Intent::Chord,
                    };
                    self.act(intent(pos), host);
                }
            }
            Input::Key(key) => return self.press(key, host),
        }
        Flow::Stay
    }

    fn paste(&mut self, _: &str, _: &mut Host) -> Flow {
        self.notice =
            Some("To open a board, a replay or a position, press Esc and paste it there.");
        Flow::Stay
    }

    fn is_minefield(&self, at: Position) -> bool {
        self.view.tile_at(at).is_some()
    }

    fn pressing(&mut self, press: Option<(Button, Position)>) {
        let tile = |(button, at)| Some((self.view.tile_at(at)?, button == Button::Middle));
        self.view.pressed = press.and_then(tile);
    }

    fn scroll(&mut self, arrow: Key) -> bool {
        self.view.turn_wheel(arrow)
    }

    fn focus(&mut self, has_focus: bool, _: &mut Host) {
        self.shared.borrow_mut().set_away(!has_focus);
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Host) {
        self.shared.borrow_mut().tick(elapsed);
    }

    fn save(&mut self, _: &mut Host) {
        self.shared.borrow_mut().save();
    }
}
