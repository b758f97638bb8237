//! A player at the table who does only what the prompts say, with a match kept beside the tiles.

use blinks::FACES;
use fastrand::Rng;
use play::table::Gesture;
use raid::Player::{Blue, Yellow};
use raid::Space;
use raid_keeper::geometry::{Point, centre, face_direction, neighbour};
use raid_keeper::table_keeper::Aim;
use raid_keeper::{Map, Match};

use crate::support::PAIR;
use crate::table_window::{BLUE, HOMES, Window, YELLOW};

/// Puts `ship` down with its bow at `space`.
fn dock(window: &mut Window, ship: usize, Space { tile, face }: Space) {
    let (land, face) = (
        window.table.places()[usize::from(tile)].cell,
        usize::from(face),
    );
    let hand = centre(neighbour(land, face)) + face_direction((face + 3) % FACES) * 0.2;
    let reach = Point { x: 9.0, y: 9.0 };
    window.table.lift(ship);
    window.table.put_down(ship, Aim { hand, reach });
}

/// Plays to the count, and gives the prompt that called for it.
fn play(start: &Window, seed: u64) -> String {
    let (mut window, mut rng) = (start.fork(seed), Rng::with_seed(seed));
    let cells = window.table.places()[..BLUE].iter().map(|place| place.cell);
    let mut game = Match::new(Map::of_cells(cells.collect()).unwrap(), &PAIR, 0).unwrap();
    let mut ending = String::new();
    for _ in 0..1000 {
        let advice = window.table.advice();
        let (says, tile) = (
            |words| advice.prompt.contains(words),
            advice.tile.unwrap_or(0),
        );
        if says("wins with") || says("tie") {
            let scores = [Blue, Yellow].map(|player| window.spaces(player) as u16);
            assert_eq!(scores, game.scores()[..2], "seed {seed}");
            return ending;
        } else if says("Land again") || says("to a free shore") {
            assert_eq!(game.outcome(), None, "seed {seed}");
            let open: Vec<Space> = game.open_shore().collect();
            // In every twentieth game both always want the same space.
            let space = open[rng.usize(..open.len()) * usize::from(!seed.is_multiple_of(20))];
            game.choose(if tile == YELLOW { Yellow } else { Blue }, space)
                .unwrap();
            dock(&mut window, tile, space);
            window.table.advance(1800);
            continue;
        } else if says("Pull the") {
            window.drag(tile, HOMES[tile - BLUE]);
        } else if says("Double tap any") {
            game.reveal().unwrap();
            window.table.gesture(tile, Gesture::DoubleTap);
            window.table.advance(1000);
            if rng.u8(..16) == 0 {
                window = window.reloaded();
            }
        } else if says("Triple tap to count") {
            // All that a match may still have to play is its one round that changes nothing.
            let before = game.board().clone();
            game.resolve();
            assert!(
                game.outcome().is_some() && *game.board() == before,
                "seed {seed}"
            );
            ending.clone_from(&advice.prompt);
            window.table.gesture(tile, Gesture::TripleTap);
        } else {
            assert!(says("…"), "seed {seed}: {advice:?}");
        }
        window.table.advance(1600);
    }
    panic!("seed {seed} never ends: {:?}", window.table.advice());
}

#[test]
fn the_prompts_end_a_thousand_games_where_a_match_would_end() {
    let start = Window::set_up();
    let endings: Vec<String> = (0..1000).map(|seed| play(&start, seed)).collect();
    for ending in ["The shore is taken", "Nobody can take", "Five rounds"] {
        assert!(
            endings.iter().any(|prompt| prompt.starts_with(ending)),
            "{ending}"
        );
    }
}
