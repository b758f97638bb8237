//! The review, practice matches and puzzles.

use raid::Player::{Blue, Yellow};
use raid::{Space, Verdict};
use raid_bots::Strength;
use raid_keeper::{
    Intent, Map, Match, MatchStep, MatchView, NextAction, PUZZLES, Picture, PressHint, Review,
    Seat, VisibleState,
};
use store::press::Press;
use store::save;

use crate::slow_solver::SlowSolver;
use crate::support::{PAIR, SOLO, Window, holm, play, play_out};

fn reviewing(game: &Match, round: usize) -> Window {
    let mut window = Window::playing(holm(&SOLO));
    window.open_link(&game.link().unwrap()).unwrap();
    window.blurt(Intent::Review(round));
    window.wait();
    window
}

fn review(window: &Window) -> &Review {
    window.match_view().review().unwrap()
}

/// In round 3 Blue wins by force on tile 3, north-west, but makes these landings instead.
fn thrown_away(landings: [(usize, usize); 2]) -> Match {
    let mut game = holm(&PAIR);
    play(&mut game, &[(4, 5), (1, 0)]);
    play(&mut game, &[(5, 2), (0, 4)]);
    play(&mut game, &landings);
    play_out(game, 1)
}

#[test]
fn the_graph_runs_from_even_chances_to_the_result() {
    for seed in 0..8 {
        let game = play_out(holm(&PAIR), seed);
        let mut window = reviewing(&game, 1);
        for (number, round) in (1..).zip(game.rounds()) {
            window.blurt(Intent::Review(number));
            assert_eq!(window.match_view().scores(), round.after.scores());
        }
        let odds = Vec::from_iter(review(&window).odds().iter().flatten());
        assert!(odds.len() == game.rounds().len() + 1 && odds.iter().all(|odds| odds.is_exact));
        let chances = Vec::from_iter(odds.iter().map(|odds| odds.seat(Blue).score));
        let result = match game.outcome().unwrap().verdict {
            Verdict::Victor(victor) => f64::from(victor == Blue),
            Verdict::Tie(_) => 0.5,
        };
        assert!((chances[0] - 0.5).abs() < 1e-9 && chances[chances.len() - 1] == result);
        let swing = |round: usize| (chances[round] - chances[round - 1]).abs();
        let most = review(&window).turning_round().map_or(0.1, swing);
        assert!((1..chances.len()).all(|round| swing(round) < most + 1e-9));
    }
}

#[test]
fn a_landing_costs_the_same_whatever_the_rival_happened_to_choose() {
    let words = |yellow| {
        let window = reviewing(&thrown_away([(6, 1), yellow]), 3);
        let review = review(&window);
        assert_eq!(review.advised(), Some(Space::new(2, 4)));
        [review.advice(), review.explanation().unwrap()].map(|words| words.to_string())
    };
    let ([advice, unlucky], [same_advice, lucky]) = (words((6, 0)), words((2, 3)));
    assert_eq!(advice, same_advice);
    assert_eq!(
        advice,
        "Blue's landing cost 79%. Best: tile 3, north-west, 100%."
    );
    let start = "Exact: Blue had 100%, 21% with this landing, and";
    assert_eq!(unlucky, format!("{start} 25% after the reveal."));
    assert_eq!(lucky, format!("{start} 50% after the reveal."));
}

#[test]
fn the_pictures_show_every_worth_and_where_both_landings_lead() {
    let game = thrown_away([(6, 1), (6, 0)]);
    let mut window = reviewing(&game, 3);
    let mut next = || {
        window.blurt(Intent::Show(review(&window).next_picture()));
        let (view, review) = (window.match_view(), review(&window));
        (review.picture(), view.scores(), review.worths())
    };
    let (picture, scores, worths) = next();
    assert_eq!((picture, scores), (Picture::Worth, [8, 8, 0, 0]));
    assert!(worths.iter().map(|w| w.0).eq(game.rewound(2).open_shore()));
    assert!(worths.contains(&(Space::new(2, 4), 100)) && worths.contains(&(Space::new(6, 1), 21)));
    assert!(matches!(next(), (Picture::Played, [blue, yellow, ..], _) if blue <= yellow));
    assert!(matches!(next(), (Picture::Best, [blue, yellow, ..], _) if blue > yellow));
    assert_eq!(next().1, game.rounds()[2].after.scores());
    window.blurt(Intent::Show(Picture::Best));
    window.blurt(Intent::Cancel);
    assert_eq!(window.match_view().scores(), game.scores());
}

#[test]
fn estimates_are_called_so() {
    let three = Match::new(Map::default(), &[Seat::Person; 3], 1).unwrap();
    let mut window = reviewing(&play_out(three, 1), 2);
    let explanation = review(&window).explanation().unwrap().to_string();
    assert!(review(&window).is_exact() == Some(false) && explanation.starts_with("Estimated"));
    window.blurt(Intent::Show(Picture::Played));
    assert!(
        review(&window)
            .advice()
            .to_string()
            .contains("spreading alone")
    );
}

#[test]
fn playing_on_starts_from_the_round_is_stored_and_sets_no_record() {
    let game = thrown_away([(6, 1), (2, 3)]);
    let mut window = reviewing(&game, 3);
    window.blurt(Intent::AdviseNext);
    assert_eq!(window.mean(Intent::PlayOn), MatchStep::Choosing(Yellow));
    let practice = window.match_view().game().clone();
    assert_eq!(practice.rounds(), &game.rounds()[..2]);
    assert_eq!(practice.seats(), [Seat::Bot(Strength::Hard), Seat::Person]);
    window.land_anywhere();
    let mut window = window.another();
    window.wait();
    window.finish();
    assert_eq!(
        window.match_view().next_action(),
        Some(NextAction::TryAgain)
    );
    assert_eq!(window.another().records(), Default::default());
    window.mean(Intent::Rematch);
    assert_eq!(window.match_view().game(), &practice);
}

#[test]
fn playing_on_from_a_link_outlasts_a_reload_before_its_first_move() {
    let game = thrown_away([(6, 1), (2, 3)]);
    let mut window = Window::playing(holm(&PAIR));
    window.play_on(&game.link().unwrap(), 3, Yellow).unwrap();
    let mut reloaded = window.another();
    reloaded.return_to(&window.bookmark());
    assert_eq!(reloaded.step(), MatchStep::Choosing(Yellow));
    assert_eq!(reloaded.match_view().game().rounds(), &game.rounds()[..2]);
}

#[test]
fn a_room_and_a_round_without_a_choice_offer_no_playing_on() {
    let games = (0..).map(|seed| play_out(holm(&PAIR), seed));
    let is_forced = |game: &Match| !game.rewound(game.rounds().len() - 1).has_choice();
    let game = { games }.find(is_forced).unwrap();
    assert!(!reviewing(&game, usize::MAX).match_view().can_play_on());
    let mut remote = MatchView::remote(VisibleState::of(&game, Blue.into()));
    remote.advance(1000);
    assert_eq!(remote.act(Intent::Review(1), Press::FRESH), None);
    assert!(remote.review().is_some() && !remote.can_play_on());
}

#[test]
fn version_4_keeps_where_a_practice_match_began() {
    let text = include_str!("../fixtures/raid-match-v4.json");
    let game: Match = save::read(text).unwrap();
    assert_eq!((game.given_rounds(), game.rounds().len()), (Some(1), 2));
    assert_eq!(save::write(&game), text);
    assert!(save::read::<Match>(&text.replace("\"practice\":1", "\"practice\":3")).is_err());
}

#[test]
fn each_puzzle_takes_only_its_one_sure_win_and_leads_to_the_next() {
    let mut window = Window::playing(PUZZLES[0].start(1));
    for puzzle in &PUZZLES {
        let game = window.match_view().game().clone();
        assert_eq!(window.match_view().lessons(), [puzzle.task]);
        let is_sure = |(_, row): &(Space, Vec<f64>)| row.iter().all(|&score| score == 1.0);
        let rows = game.open_shore().zip(SlowSolver::matrix(&game));
        let (sure, others): (Vec<_>, Vec<_>) = rows.partition(is_sure);
        assert!(sure.len() == 1 && others.len() >= 2, "{}", puzzle.task.0);
        for (space, _) in others {
            assert_eq!(
                window.mean(Intent::Click(Some(space))),
                MatchStep::Choosing(Blue)
            );
            let hint = window.match_view().hint();
            assert!(matches!(hint, Some(PressHint::NotTheAnswer(..100))));
        }
        window.mean(Intent::Click(Some(sure[0].0)));
        window.wait();
        assert_eq!(window.match_view().lessons(), [puzzle.solution]);
        while window.step() != MatchStep::Over {
            let odds = window.match_view().game().analysis().finish();
            window.mean(Intent::Click(odds.seat(Blue).likeliest().map(|l| l.space)));
            window.wait();
        }
        assert!(window.match_view().prompt().starts_with("You win"));
        window.mean(Intent::Rematch);
    }
    assert_eq!(window.records(), Default::default());
}
