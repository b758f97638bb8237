//! The shell's handling of presses, seen by screens that only take notes.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use serde::{Deserialize, Serialize};
use store::save::Stored;
use store::shelf::{Card, Shelf, Shelved};

use super::testing::Player;
use super::*;

const HERE: Position = Position::new(10, 10);
const ELSEWHERE: Position = Position::new(30, 10);

/// Notes each input that is not hasty. Enter, or a click on the top row, opens another like it.
#[derive(Clone, Default)]
struct Notes(Rc<RefCell<Vec<String>>>);

impl Screen for Notes {
    fn title(&self) -> String {
        "Notes".into()
    }

    fn keys(&self) -> Vec<KeyHint> {
        Vec::new()
    }

    fn draw(&mut self, _: Rect, _: &mut Buffer, _: Theme) {}

    fn input(&mut self, input: Input, host: &mut Host) -> Flow {
        let note = match input {
            Input::Hover(_) => return Flow::Stay,
            Input::Key(_) if host.press().is_hasty() => return Flow::Stay,
            Input::Key(key) => key.to_string(),
            Input::Click(button, at) => format!("{button:?} {}", at.x),
        };
        self.0.borrow_mut().push(note);
        match input {
            Input::Key(Key::Enter) | Input::Click(_, Position { y: 1, .. }) => {
                Flow::Open(Box::new(self.clone()))
            }
            _ => Flow::Stay,
        }
    }

    fn hold(&mut self, at: Position, _: &mut Host) -> bool {
        self.0.borrow_mut().push(format!("hold {}", at.x));
        true
    }

    fn focus(&mut self, has_focus: bool, _: &mut Host) {
        self.0.borrow_mut().push(format!("focus {has_focus}"));
    }
}

fn noted(act: impl FnOnce(&mut Player) -> &mut Player) -> Vec<String> {
    let notes = Notes::default();
    let mut player = Player::start(Theme::Plain, |_| Box::new(notes.clone()));
    act(player.wait(1000));
    notes.0.take()
}

#[test]
fn a_click_acts_on_release_and_on_what_it_began_on() {
    let beside = Position::new(11, 10);
    assert_eq!(noted(|p| p.button_down(Button::Left, HERE)), [""; 0]);
    let released_at = |at| noted(|p| p.button_down(Button::Left, HERE).wait(90).button_up(at));
    assert_eq!(released_at(beside), ["Left 10"]);
    assert_eq!(released_at(ELSEWHERE), [""; 0]);
}

#[test]
fn a_hold_is_no_click_and_both_buttons_are_the_middle_one() {
    let held = noted(|p| p.button_down(Button::Left, HERE).wait(900).button_up(HERE));
    assert_eq!(held, ["hold 10"]);
    let both = noted(|p| {
        p.button_down(Button::Right, HERE)
            .button_down(Button::Left, HERE);
        p.wait(900).button_up(HERE).button_up(HERE)
    });
    assert_eq!(both, ["Middle 10"]);
    let along_a_wall = noted(|p| {
        p.button_down(Button::Right, HERE);
        p.button_down(Button::Left, HERE).button_up(HERE);
        p.button_down(Button::Left, ELSEWHERE).button_up(ELSEWHERE);
        p.button_up(ELSEWHERE)
            .button_down(Button::Left, HERE)
            .button_up(HERE)
    });
    assert_eq!(along_a_wall, ["Middle 10", "Middle 30", "Left 10"]);
}

#[test]
fn a_double_click_does_not_reach_the_screen_that_it_opened() {
    let twice = |at, gap| {
        noted(|p| {
            p.button_down(Button::Left, at).button_up(at).wait(gap);
            p.button_down(Button::Left, at).wait(400).button_up(at)
        })
    };
    assert_eq!(twice(Position::new(5, 1), 150), ["Left 5"]);
    assert_eq!(twice(Position::new(5, 1), 300), ["Left 5"; 2]);
    assert_eq!(twice(HERE, 10), ["Left 10"; 2]);
}

#[test]
fn a_held_key_is_one_press_however_long() {
    assert_eq!(noted(|p| p.hold_key(Key::Enter, 3000)), ["Enter"]);
    let again = noted(|p| {
        p.hold_key(Key::Enter, 3000)
            .wait(200)
            .hold_key(Key::Enter, 50)
    });
    assert_eq!(again, ["Enter"; 2]);
    assert_eq!(noted(|p| p.hold_key(Key::Left, 600)), ["Left"; 4]);
}

#[test]
fn keys_work_by_their_place_in_other_alphabets() {
    assert_eq!(
        noted(|p| p.type_keys("аАφכцF")),
        ["f", "f", "f", "f", "Up", "f"]
    );
    assert_eq!(noted(|p| p.focus(false)), ["focus false"]);
}

#[derive(Clone, Serialize, Deserialize)]
struct Numbered(u8);

impl Stored for Numbered {
    const KIND: &'static str = "numbered";
    const VERSION: u32 = 1;
}

impl Shelved for Numbered {
    fn start_hash(&self) -> u64 {
        0
    }

    fn continues(&self, earlier: &Self) -> bool {
        self.0 == earlier.0
    }
}

impl Shelving for Shelf<Numbered> {
    fn title(&self) -> String {
        "Shelf".into()
    }

    fn cards(&mut self) -> Vec<Card> {
        Shelf::cards(self, None, |game| {
            Some((format!("Game {}.", game.0), "begun".into()))
        })
    }

    fn resume(&mut self, id: u32, _: &mut Host) -> Flow {
        let Numbered(number) = self.find(id).unwrap().game;
        Flow::Replace(Box::new(Page::new(format!("Playing {number}."), "")))
    }

    fn discard(&mut self, id: u32, _: &mut Host) {
        let ticket = self.find(id).unwrap().ticket;
        Shelf::discard(self, &ticket);
    }
}

#[test]
fn a_failed_save_is_made_good_with_no_further_move() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().to_owned();
    let mut player = Player::start_in(folder, Theme::Plain, |host| {
        std::fs::remove_dir(&path).unwrap();
        std::fs::write(&path, "in the way").unwrap();
        host.store.save(&Numbered(1));
        Box::new(Notes::default())
    });
    player.sees("Not saved");
    std::fs::remove_file(&path).unwrap();
    assert!(!player.wait(2000).text().contains("Not saved"));
    assert!(path.join("numbered.json").exists());
}

#[test]
fn a_long_shelf_scrolls_and_discards_only_when_meant() {
    let mut player = Player::start(Theme::Plain, |host| {
        let mut shelf = Shelf::new(&host.store);
        (1..=30).for_each(|number| drop(shelf.put(None, &Numbered(number))));
        Box::new(ShelfScreen::new(shelf))
    });
    player.sees("▼ Game 13.").press(Key::PageDown);
    player.sees("▸ Game 12.").sees("▲ Game 29.");
    player.press(Key::PageUp).sees("▸ Game 30.");
    player.press(Key::Up).sees("▸ Game 1.");
    player
        .type_keys("xy")
        .sees("Discard Game 1. (begun) for good?");
    player.wait(300).type_keys("yy").sees("29 of 29");
    player.click_on("Game 3.").sees("Playing 3.");
}

#[test]
fn a_covered_screen_keeps_its_background_going() {
    #[derive(Default)]
    struct Line(Rc<RefCell<[Duration; 2]>>);

    impl Screen for Line {
        fn title(&self) -> String {
            "Line".into()
        }

        fn keys(&self) -> Vec<KeyHint> {
            Vec::new()
        }

        fn draw(&mut self, _: Rect, _: &mut Buffer, _: Theme) {}

        fn input(&mut self, _: Input, _: &mut Host) -> Flow {
            self.0.take();
            Flow::Open(Box::new(Notes::default()))
        }

        fn tick(&mut self, elapsed: Duration, _: &mut Host) {
            self.0.borrow_mut()[0] += elapsed;
        }

        fn background(&mut self, elapsed: Duration, _: &mut Host) {
            self.0.borrow_mut()[1] += elapsed;
        }
    }

    let times = Rc::default();
    let mut player = Player::start(Theme::Plain, |_| Box::new(Line(Rc::clone(&times))));
    player.button_down(Button::Left, HERE).button_up(HERE);
    player.wait(5000);
    assert_eq!(times.take(), [Duration::ZERO, Duration::from_secs(5)]);
}
