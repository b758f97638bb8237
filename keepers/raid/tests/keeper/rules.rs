//! A match's rules, its sentences and its save.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use raid::Player::{Blue, Cyan, Pink, Yellow};
use raid::{Players, Space, Verdict};
use raid_bots::{Ending, Rules, Strength};
use raid_keeper::{LandError, Map, Match, MatchView, Seat, VisibleState};
use store::save::{self, SaveError};

const FIXTURE: &str = include_str!("../fixtures/raid-match-v1.json");

fn people(count: usize) -> Match {
    Match::new(Map::default(), &vec![Seat::Person; count], 1).unwrap()
}

/// What a watcher reads of the last round.
fn account(game: &Match) -> Vec<String> {
    let view = MatchView::remote(VisibleState::of(game, Players::NONE));
    view.account().iter().map(ToString::to_string).collect()
}

/// Plays a round from each seat's tile and face.
fn play(game: &mut Match, landings: &[(usize, usize)]) {
    for (player, &(tile, face)) in game.players().zip(landings) {
        game.land(player, Space::new(tile, face)).unwrap();
    }
    game.reveal().unwrap();
}

#[test]
fn a_match_has_two_to_four_seats() {
    for count in 0..7 {
        let game = Match::new(Map::default(), &vec![Seat::Person; count], 1);
        assert_eq!(game.is_ok(), (2..=4).contains(&count));
    }
}

#[test]
fn a_refused_landing_names_its_cause_and_changes_nothing() {
    let mut game = people(2);
    play(&mut game, &[(0, 4), (6, 1)]);
    game.land(Blue, Space::new(1, 5)).unwrap();
    let before = game.clone();
    for (player, space, cause) in [
        (Yellow, Space::new(3, 0), LandError::Inland),
        (Yellow, Space::new(200, 9), LandError::Inland),
        (Yellow, Space::new(0, 4), LandError::Owned),
        (Blue, Space::new(2, 3), LandError::OutOfTurn),
        (Pink, Space::new(2, 3), LandError::OutOfTurn),
    ] {
        assert_eq!(game.land(player, space), Err(cause));
    }
    assert!(game.reveal().is_none());
    assert_eq!(game, before);
}

#[test]
fn the_account_tells_captures_contests_and_spread() {
    let mut game = people(4);
    play(&mut game, &[(0, 4), (6, 1), (0, 4), (4, 0)]);
    assert_eq!(
        account(&game),
        [
            "Blue and Pink contested tile 1, north-west. It stayed free.",
            "Yellow captured tile 7, south-east.",
            "Cyan captured tile 5, east.",
            "Spread: Yellow +2, Cyan +2.",
        ]
    );
    play(&mut game, &[(0, 4), (0, 4), (0, 4), (0, 5)]);
    assert_eq!(
        account(&game)[0],
        "Blue, Yellow and Pink contested tile 1, north-west. It then spread to Cyan."
    );
}

/// Everyone lands on the same space, `rounds` times.
fn collide(game: &mut Match, rounds: usize) {
    for _ in 0..rounds {
        assert_eq!(game.outcome(), None);
        play(game, &[(0, 4); 4]);
    }
}

/// A match between two people that was stored in version 1, before any landing.
fn from_version_1() -> Match {
    let start = &FIXTURE[..FIXTURE.find(r#""seats""#).unwrap()];
    let rest = r#""seats":["person","person"],"seed":"1","rounds":[],"secret":[null,null]}}"#;
    save::read(&format!("{start}{rest}")).unwrap()
}

/// Lands at random until the match is over.
fn play_out(mut game: Match, seed: u64) -> Match {
    let mut rng = fastrand::Rng::with_seed(seed);
    while game.outcome().is_none() {
        let open: Vec<Space> = game.open_shore().collect();
        assert!(open.len() > 1, "a round without a choice was left to play");
        for player in game.players() {
            game.land(player, open[rng.usize(..open.len())]).unwrap();
        }
        assert!(game.resolve());
    }
    game
}

#[test]
fn five_idle_rounds_end_a_match_only_if_they_run() {
    let mut game = people(2);
    collide(&mut game, 4);
    assert_eq!(account(&game)[1], "Nothing spread.");
    let mut goes_on = game.clone();
    play(&mut goes_on, &[(0, 4), (6, 1)]);
    assert_eq!(goes_on.outcome(), None);

    collide(&mut game, 1);
    let ended = [
        "Blue and Yellow tie.",
        "Five rounds running changed nothing.",
    ];
    assert_eq!(game.result().unwrap(), ended);
    assert_eq!(game.land(Blue, Space::new(0, 4)), Err(LandError::OutOfTurn));
}

#[test]
fn a_match_from_version_1_keeps_its_rule_of_two_idle_rounds_and_its_rematch_does_not() {
    let mut game: Match = save::read(&save::write(&from_version_1())).unwrap();
    collide(&mut game, 2);
    assert_eq!(
        game.result().unwrap()[1],
        "Two rounds running changed nothing."
    );
    assert_eq!(game.rematch().rules(), Rules::default());
}

#[test]
fn rounds_without_a_choice_play_themselves_until_one_changes_nothing() {
    let games = (0..200).map(|seed| play_out(people(2), seed));
    let stalled: Vec<Match> = games
        .filter(|game| game.outcome().unwrap().ending == Ending::Standstill)
        .filter(|game| !game.has_choice())
        .collect();
    assert!(stalled.len() > 10, "{} stalled", stalled.len());
    for game in stalled {
        let [.., earlier, last] = game.rounds() else {
            panic!("too short a match");
        };
        assert!(last.before == last.after && earlier.before != earlier.after);
        assert_eq!(
            game.result().unwrap()[1],
            "Nobody can take the last shore space."
        );
    }
}

#[test]
fn spreading_to_the_end_leaves_free_only_what_cannot_spread() {
    let midgard = Match::new(Map::by_name("Midgard").unwrap(), &[Seat::Person; 4], 1).unwrap();
    let mut gained = 0;
    for seed in 0..20 {
        let short = play_out(midgard.clone(), seed);
        let long = midgard.clone().with_rules(Rules::spreading_to_end(true));
        let long = play_out(long, seed);
        assert!(long.rounds().starts_with(short.rounds()));
        let mut next = long.board().clone();
        next.play(long.map().island(), &[None; 4]);
        assert_eq!(next, *long.board());
        gained += long.scores().iter().sum::<u16>() - short.scores().iter().sum::<u16>();
        assert!(long.rematch().rules().spreads_to_end);
        assert_eq!(save::read(&save::write(&long)), Ok(long));
    }
    assert!(gained > 100, "{gained} more spaces");
}

#[test]
fn a_secret_landing_can_be_changed_or_taken_back_and_is_never_public() {
    let mut game = people(2);
    game.choose(Blue, Space::new(0, 4)).unwrap();
    game.choose(Blue, Space::new(1, 5)).unwrap();
    assert_eq!(game.choose(Blue, Space::new(3, 0)), Err(LandError::Inland));
    game.choose(Yellow, Space::new(1, 5)).unwrap();
    game.withdraw(Yellow);
    assert_eq!(game.landed(), Blue.into());
    assert_eq!(game.public(), people(2).with_seed(0));
    assert!(!game.resolve());
    game.choose(Yellow, Space::new(6, 1)).unwrap();
    assert!(game.resolve());
    assert_eq!(game.board().owner(Space::new(1, 5)), Some(Blue));
}

#[test]
fn rematches_keep_the_score_of_their_series() {
    let mut game = people(2);
    game.concede(Blue);
    game = game.rematch();
    collide(&mut game, 5);
    game = game.rematch();
    game.concede(Blue);
    let series = save::read::<Match>(&save::write(&game)).unwrap().series();
    let score = (series.wins(Blue), series.wins(Yellow), series.ties());
    assert_eq!((score, series.played()), ((0, 2, 1), 3));
}

#[test]
fn a_match_ends_as_soon_as_no_shore_is_free() {
    let mut game = people(2);
    while game.outcome().is_none() {
        let open: Vec<Space> = game.open_shore().collect();
        game.land(Blue, open[0]).unwrap();
        game.land(Yellow, open[open.len() / 2]).unwrap();
        game.reveal();
    }
    assert_eq!(game.outcome().unwrap().ending, Ending::ShoreTaken);
    assert_eq!(game.open_shore().count(), 0);
}

#[test]
fn a_leader_who_concedes_cannot_win_and_secret_landings_do_not_count() {
    let mut game = people(3);
    play(&mut game, &[(0, 4), (6, 1), (6, 1)]);
    game.land(Pink, Space::new(4, 0)).unwrap();
    game.concede(Cyan);
    assert_eq!(game.outcome(), None);
    game.concede(Blue);
    game.concede(Yellow);
    let rest = [Yellow, Pink].into_iter().collect();
    assert_eq!(game.outcome().unwrap().verdict, Verdict::Tie(rest));
    assert_eq!(game.result().unwrap()[1], "Blue conceded.");
    assert_eq!(save::read(&save::write(&game)), Ok(game));
}

#[test]
fn a_rematch_keeps_the_island_and_the_seats() {
    let game: Match = save::read(FIXTURE).unwrap();
    let again = game.rematch();
    assert_eq!((again.map(), again.seats()), (game.map(), game.seats()));
    assert_eq!((again.round_number(), again.scores()), (1, [0; 4]));
    assert!(again.awaits(Blue));
}

#[test]
fn version_1_of_the_save_opens_whole() {
    let seats = [Seat::Person, Seat::Person, Seat::Bot(Strength::Hard)];
    let game = Match::new(Map::default(), &seats, 0xfedc_ba98_7654_3210).unwrap();
    let mut game = game.with_rules(from_version_1().rules());
    play(&mut game, &[(0, 4), (6, 1), (0, 4)]);
    play(&mut game, &[(2, 3), (1, 5), (4, 0)]);
    game.land(Blue, Space::new(0, 5)).unwrap();
    assert_eq!(save::read(FIXTURE).as_ref(), Ok(&game));
    assert_eq!(save::read(&save::write(&game)), Ok(game));
}

#[test]
fn version_2_of_the_save_opens_whole() {
    let mut game = people(2).with_rules(Rules::spreading_to_end(true));
    game.concede(Blue);
    game = game.rematch().with_seed(0xabc);
    collide(&mut game, 2);
    game.land(Yellow, Space::new(6, 1)).unwrap();
    let fixture = include_str!("../fixtures/raid-match-v2.json");
    assert_eq!(save::read(fixture), Ok(game));
}

#[test]
fn a_save_that_breaks_the_rules_is_damaged() {
    for (sound, broken, cause) in [
        ("[2,3]", "[3,3]", "a landing breaks the rules"),
        ("[2,3]", "[6,1]", "a landing breaks the rules"),
        ("[2,3]", "null", "a round lacks a landing"),
        ("[2,3],", "", "the landings do not match the seats"),
        ("\"hard\"", "\"wily\"", "not \"wily\""),
        ("[1,0]", "[-2147483648,2147483647]", "not all joined"),
        ("\"conceded\":null", "\"conceded\":3", "an empty seat"),
    ] {
        let opened = save::read::<Match>(&FIXTURE.replacen(sound, broken, 1));
        let is_named = matches!(&opened, Err(SaveError::Damaged(why)) if why.contains(cause));
        assert!(is_named, "{broken}: {opened:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_number_changed_in_a_save_is_refused_or_gives_a_sound_match(
        place in any::<prop::sample::Index>(),
        number in prop_oneof![-2..8_i64, any::<i32>().prop_map(i64::from)],
    ) {
        let digits: Vec<_> = FIXTURE.match_indices(char::is_numeric).collect();
        let at = place.get(&digits).0;
        let text = format!("{}{number}{}", &FIXTURE[..at], &FIXTURE[at + 1..]);
        if let Ok(game) = save::read::<Match>(&text) {
            prop_assert_eq!(save::read(&save::write(&game)), Ok(game));
        }
    }
}
