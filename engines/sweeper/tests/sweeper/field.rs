//! The field, held to the rules that run on the chip.

use sweeper::{Cover, Field, Level, Move, Pos, Status};

fn assert_same(field: &Field, chip: &mines::Field) {
    for pos in field.level().positions() {
        assert_eq!(field.tile(pos), chip.tile(pos));
        assert_eq!(field.cover(pos), chip.cover(pos));
    }
    assert_eq!(field.status(), chip.status());
    assert_eq!(field.mines_left(), i32::from(chip.mines_left()));
}

#[test]
fn random_games_go_as_on_the_chip_and_every_move_can_be_taken_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut endings = Vec::new();
    for _ in 0..300 {
        let (width, height, percent) = (rng.u8(1..9), rng.u8(1..9), rng.u8(..30));
        let tiles = Level::new(width, height, 0).positions();
        let laid: Vec<Pos> = tiles.filter(|_| rng.u8(..100) < percent).collect();
        let has_mine = |pos| laid.contains(&pos);
        let mut field = Field::with_mines(width, height, has_mine).unwrap();
        let mut chip = mines::Field::with_mines(width, height, has_mine).unwrap();
        for _ in 0..60 {
            // Some moves are off the board, some flags are wrong and some mines are uncovered.
            let pos = Pos::new(rng.u8(..=width), rng.u8(..=height));
            let action = match field.has_mine(pos) == (rng.u8(..8) > 0) {
                true => Move::Flag(pos),
                false => Move::Uncover(pos),
            };
            let before = field.clone();
            let changes = field.play_with_changes(action);
            assert_eq!(!changes.is_empty(), chip.play(action));
            assert_same(&field, &chip);
            let mut reverted = field.clone();
            reverted.revert(&changes);
            assert_eq!(reverted, before);
        }
        let restored = Field::restore(width, height, |pos| (field.has_mine(pos), field.cover(pos)));
        assert_eq!(restored.as_ref(), Some(&field));
        endings.push(field.status());
    }
    for status in [Status::Playing, Status::Won, Status::Lost] {
        assert!(endings.contains(&status));
    }
}

#[test]
fn the_standard_levels_are_the_chips() {
    let levels = mines::Level::ALL.map(|l| Level::new(l.width, l.height, l.mines.into()));
    assert_eq!(levels, Level::ALL);
}

#[test]
fn a_flood_takes_a_wrong_flag_unless_flags_stop_it() {
    let ours = Field::with_mines(200, 200, |pos| pos == Pos::new(199, 199)).unwrap();
    let classic = ours.clone().with_flags_stopping_floods();
    let covers = [ours, classic].map(|mut field| {
        field.play(Move::Flag(Pos::new(100, 100)));
        field.play(Move::Uncover(Pos::new(0, 0)));
        (field.cover(Pos::new(100, 100)), field.safe_left())
    });
    assert_eq!(covers, [(Cover::Open, 0), (Cover::Flagged, 1)]);
}
