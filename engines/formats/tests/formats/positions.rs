//! Text that can be taken in more than one way is read rightly, or refused with the reason.

use formats::{Opened, ReadError, game_id, read_board, read_position, write_grid};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sweeper::{Pos, Study, Tile};

/// In these tests a slash is a line break.
fn bytes(text: &str) -> Vec<u8> {
    text.replace('/', "\n").replace(":\n\n", "://").into()
}

fn layout(text: &str) -> Result<String, ReadError> {
    read_board(&bytes(text)).map(|board| write_grid(&board).trim().replace('\n', "/"))
}

/// `?` is covered, and the number of mines follows if it is known.
fn position(text: &str) -> Result<String, ReadError> {
    let position = read_position(&bytes(text), None)?;
    let mut rows = String::new();
    for pos in position.level().positions() {
        rows.extend((pos.x == 0 && pos.y > 0).then_some('/'));
        rows.push(match position.tile(pos) {
            Tile::Number(number) => char::from(b'0' + number),
            Tile::Flag => 'F',
            Tile::Mine => '*',
            _ => '?',
        });
    }
    Ok(rows
        + &position
            .mines()
            .map(|mines| format!(" {mines}"))
            .unwrap_or_default())
}

/// Fails with every case that is wrong, not just the first.
fn check(read: fn(&str) -> Result<String, ReadError>, cases: &[(&str, &str)]) {
    let wrong = cases
        .iter()
        .filter(|(text, expected)| read(text).as_deref() != Ok(expected));
    let wrong: Vec<_> = wrong.map(|(text, _)| (text, read(text))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const TATHAM_SAVE: &str = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection/VERSION :1:1/\
    GAME    :5:Mines/PARAMS  :6:9x9n10/CPARAMS :5:4x3n2/DESC    :8:0,0,u009/PRIVDESC:4:u009/\
    NSTATES :1:4/STATEPOS:1:3/MOVE    :4:O0,0/MOVE    :4:F0,2/MOVE    :4:O1,2/";

const METASWEEPER: &str = "# MINESWEEPER-BOARD v0.1/# Render: ascii//author: A: B/rows: 2/\
    columns: 3/mines: 1//[real]/01*/011//[view]/01U/01?/";

#[test]
fn layouts_are_read_as_they_were_meant() {
    check(
        layout,
        &[
            ("3 3 1/*../.../...", "*../.../..."),
            ("2 3/*../...", "*../..."),
            ("3x2/* . ./. . .", "*../..."),
            ("2 3/*../.../0 0/", "*../..."),
            ("Field #1:/*10/110", "*../..."),
            ("*1 1*", "*...*"),
            (" * * ", ".*.*."),
            ("   / * /   ", ".../.*./..."),
            (
                " 2*2 /25*52/*****/25*52/ 2*2 ",
                "..*../..*../*****/..*../..*..",
            ),
            ("*/1/ /1/*", "*/./././*"),
            ("+---+/|* *|/|   |/+---+", "*.*/..."),
            ("0000/0100/0000", "..../.*../...."),
            ("0 1/0 0", ".*/.."),
            ("1 1/0 0", "**/.."),
            ("[[0,1,0],[0,0,0]]", ".*./..."),
            ("[\"*..\", \"...\"]", "*../..."),
            ("[/  [\"*\", \".\"],/  [\".\", \".\"]/]", "*./.."),
            ("0,1,0/0,0,0", ".*./..."),
            ("[[0. 1. 0.]/ [0. 0. 0.]]", ".*./..."),
            ("0.0,1.0,0.0/0.0,0.0,0.0", ".*./..."),
            ("*,,*/,,/*,,*", "*.*/.../*.*"),
            ("4 3/,*,*,/,,,/,*,*,", ".**./..../.**."),
            ("*,.,./,,/.,.,.,/,,", "*../..."),
            ("*,1.0,0.0/1.0,1.0,0.0", "*../..."),
            ("*;1,0;0,0/1,0;1,0;0,0", "*../..."),
            ("1.0e+00 0.0e+00/0.0e+00 0.0e+00", "*./.."),
            ("[/ [/  0,/  0/ ],/ [/  0,/  1/ ]/]", "../.*"),
            ("[/ [true, false],/ [false, false]/]", "*./.."),
            ("['*..',/ '...']", "*../..."),
            ("[*, ., .],/[., ., .],", "*../..."),
            ("\"*..\",/\"...\",", "*../..."),
            ("Practice board/.*../..../Good luck!", ".*../...."),
            ("Board 1,,/,,/*,.,./.,.,.", "*../..."),
            (",0,1,2/0,0,1,0/1,0,0,0", ".*./..."),
            ("0,1,2/0,1,0/0,0,0", ".*./..."),
            ("  A B C/1 * . ./2 . . .", "*../..."),
            ("| |1|2|3|/|-|--|-|-|/|1|*|.|.|/|2|.|.|.|", "*../..."),
            ("  123/1 *../2 ...", "*../..."),
            ("11 11/*1 1*", "...../*...*"),
            ("3 2 1/* . ./. . .", "*../..."),
            ("-1  1  0/ 1  1  0", "*../..."),
            ("910/110", "*../..."),
            ("*00/000", "*../..."),
            ("*1./...", "*../..."),
            ("1#1/111", ".*./..."),
            ("#../..#", "*../..*"),
            ("```/*../.../```", "*../..."),
            ("04 04 00 01 02 02", "..../..../..*./...."),
            ("0x04, 0x04, 0x00, 0x01, 0x02, 0x02", "..../..../..*./...."),
            ("040400010202", "..../..../..*./...."),
            ("Try 5x5:0,0,u0001408.", "...../...../...../*.*../....*"),
            ("Is (3x2:u80) a bad deal? See: it is.", "*../..."),
            ("> 5x4:2,2,u808/> 09/> Good luck", "*..../...*./...../.*..*"),
            ("[3x2:u80](https://example.org#3x2:u80)", "*../..."),
            ("💣1️⃣⬜/1️⃣1️⃣⬜", "*../..."),
            (
                "Here is a board with 1 mine:/||:bomb:||||:one:||:zero:/||:one:|| ||:one:|| ||:zero:||",
                "*../...",
            ),
            ("||💥|| ||`1`||/||`1`|| ||`1`||", "*./.."),
            ("https://example.org?b=32&m=gg", "*../..*"),
            ("See https://example.org#zini?m=gg&b=0302.", "*../..*"),
            ("3x2x1/01M/01H", "..*/..."),
            (TATHAM_SAVE, "..../..../*..*"),
            (METASWEEPER, "..*/..."),
        ],
    );
}

#[test]
fn games_in_progress_are_positions_and_never_layouts() {
    let cases = [
        (".1./...", "?1?/???"),
        ("01x/01x/01x", "01?/01?/01?"),
        (".1#/.1#", "01?/01?"),
        ("..1xx/.12*x/.1*xx", "001??/012*?/01*??"),
        (" 1./ 1.", "1?/1?"),
        ("  1?/112?/????", "001?/112?/????"),
        ("1 1/_ _", "11/??"),
        ("  11/  --", "11/??"),
        ("-1./12./...", "01?/12?/???"),
        ("1  / 2 ", "1??/?2?"),
        ("?1./...", "?1?/???"),
        ("3x2x1/01F/01H", "01F/01? 1"),
        ("3 2 1/01./01.", "01?/01? 1"),
        ("1️⃣1️⃣/🚩⬜", "11/F?"),
        ("1,1/?,?", "11/??"),
        ("1,1,/?,?,", "11/??"),
        (",,1,?/,,1,?", "001?/001?"),
        ("\t\t1\t?/\t\t1\t?", "001?/001?"),
        ("[[0, 1, 10],/ [1, 2, 11],/ [10, 10, 10]]", "01?/12F/???"),
        ("10 10/10 1", "??/?1"),
        ("10,10/11,10/10,1", "??/F?/?1"),
        ("  1 2 3/1 0 1 ?/2 1 2 ?/3 ? ? ?", "01?/12?/???"),
        ("  1 2/1 1 ?/2 ? ?", "1?/??"),
        ("2 3 2/? ? ?/? ? ?", "232/???/???"),
    ];
    check(position, &cases);
    for (text, _) in cases {
        assert!(
            layout(text).unwrap_err().to_string().contains("mines odds"),
            "{text}"
        );
        assert!(
            matches!(Opened::parse(&bytes(text)), Ok(Opened::Position(_))),
            "{text}"
        );
    }
    check(
        position,
        &[
            (TATHAM_SAVE, "0000/1111/F??? 2"),
            (METASWEEPER, "01?/01? 1"),
            ("3x2x1/01M/01H", "01?/01? 1"),
            ("3x2:0,0,u04", "01?/01? 1"),
            ("1#1/111", "1?1/111"),
            (":zero::one:||:bomb:||/:zero::one:||:one:||", "01?/01?"),
        ],
    );
}

#[test]
fn a_saved_game_that_holds_its_mines_opens_as_a_position_until_it_is_over() {
    let is_position = |text: &str| matches!(Opened::parse(&bytes(text)), Ok(Opened::Position(_)));
    let won = TATHAM_SAVE
        .replace("STATEPOS:1:3", "STATEPOS:1:4")
        .replace(":4:O1,2", ":9:O1,2;O2,2");
    let texts = [TATHAM_SAVE, METASWEEPER, "3x2x1/01M/01H"];
    assert_eq!(texts.map(is_position), [true; 3]);
    for text in [&won, "3x2x1/HHM/HHH", "3x2:0,0,u04"] {
        let opened = Opened::parse(&bytes(text));
        assert!(matches!(opened, Ok(Opened::Board(_))), "{text}");
    }
}

#[test]
fn tathams_save_of_a_game_from_an_id_starts_with_its_opening() {
    let save = "SAVEFILE:41:x/GAME    :5:Mines/CPARAMS :5:4x3n2/DESC    :8:0,0,u009/STATEPOS:1:1";
    check(position, &[(save, "0000/1111/???? 2")]);
}

#[test]
fn a_flood_in_tathams_save_stops_at_a_flag() {
    let save = "SAVEFILE:41:x/GAME:5:Mines/CPARAMS:5:5x2n1/DESC:8:0,0,u004/PRIVDESC:4:u004/\
        STATEPOS:1:4/MOVE:4:F2,0/MOVE:4:F2,1/MOVE:4:O0,0";
    let restarted = save.replace(":1:4", ":1:5") + "/RESTART:8:0,0,u004";
    check(
        position,
        &[(save, "00F??/00F?? 1"), (&restarted, "0001?/0001? 1")],
    );
}

#[test]
fn more_arrangements_than_a_float_holds_give_no_false_odds() {
    let rows = ["???", "?1?", "???"].map(|row| row.repeat(21)).join("\n") + "\n";
    let position = read_position(rows.repeat(21).as_bytes(), None).unwrap();
    let chance = position.odds().map(|odds| odds.chance(Pos::new(0, 0)));
    assert!(matches!(chance, None | Some(Some(0.125))), "{chance:?}");
}

#[test]
fn each_refusal_names_its_cause() {
    let layouts = [
        ".1./...",
        "01x/01x/01x",
        "*2/11",
        "4 4/2/0 1/3 3",
        "4 4 2/1 2/4 4",
        "3 3 2/*../.../...",
        "4 4/*../.../...",
        "2 2/*./../2 2/../.*/0 0",
        "2 2/* */2 2",
        " 1*1 ",
        ".1##",
        "🟥🟩/🟩🟩",
        ",*,*,/,,,/,*,*,",
        "*,,*/*,,*/,,",
        "*../Another/..*",
        "nan,1,0/0,0,0",
        "0,1.5/0,0",
        "101000010101",
        "04 04 00 02 02 02",
        "3x2:u8 a good one",
        "https://example.org?b=1&m=gg",
        "https://minesweeper.online",
        "https://example.org",
        "<!DOCTYPE html>",
        "PK\x03\x04\0\0",
        "\0\0\x20first.evf\0",
        "\x7fELF\x02\x01\x01\0",
        &TATHAM_SAVE.replace(":Mines", ":Loopy"),
        &TATHAM_SAVE.replace("0,0,u009", "r10,u,abc"),
    ];
    let positions = [
        "*../...",
        "4?/??",
        "-1./-1.",
        "12/??",
        "0?/1?/??/?3",
        "121/???/?1?",
        "2x2x2/11/HH",
        "2x1x3/HH",
        "3 3 1/*../.../...",
        "0000/0100/0000",
        "1?/?z",
        r#"{"kind":"mines-export"}"#,
    ];
    let line =
        |text: &str, error: ReadError| format!("{:.30}: {error}", text.escape_debug().to_string());
    let layouts = layouts.map(|text| line(text, layout(text).expect_err(text)));
    let positions = positions.map(|text| line(text, position(text).expect_err(text)));
    insta::assert_snapshot!([&layouts[..], &positions].concat().join("\n"));
}

#[test]
fn a_clash_on_a_large_board_names_only_its_own_numbers() {
    let mut rows = vec!["?".repeat(63); 64];
    for row in rows.iter_mut().step_by(4) {
        *row = "1".repeat(63);
    }
    rows[0].replace_range(30..31, "3");
    let message = position(&rows.join("/")).unwrap_err().to_string();
    assert!(
        message.contains("the 3 at column 31, row 1") && message.ends_with("cannot both be right"),
        "{message}"
    );
}

#[test]
fn the_mine_count_changes_the_odds() {
    let chance = |mines| {
        let position = read_position(b"1??\n???", mines).unwrap();
        let odds = position.odds().unwrap();
        [Pos::new(1, 0), Pos::new(2, 0)].map(|pos| odds.text(pos))
    };
    let third = Some("1 in 3 (33.33%)".to_owned());
    assert_eq!(chance(None), [third.clone(), None]);
    assert_eq!(chance(Some(1)), [third.clone(), Some("safe".into())]);
    assert_eq!(chance(Some(3)), [third, Some("a mine".into())]);
}

#[test]
fn a_study_explains_any_tile_and_keeps_its_count_when_one_is_refused() {
    let mut study = Study::new(read_position(b"1111\n????\n????", None).unwrap());
    assert_eq!(study.tiles_with(0.0), [Pos::new(1, 1), Pos::new(2, 1)]);
    study.set_mines(" 3 ").unwrap();
    let refusals = ["1", "70000", "x"].map(|typed| study.set_mines(typed).unwrap_err());
    let texts = [(0, 0), (0, 1), (2, 1), (0, 2)].map(|(x, y)| {
        study.point_at(Pos::new(x, y));
        study.tip().text(false).to_owned()
    });
    insta::assert_snapshot!(
        [&refusals[..], &texts, &[study.summary()]]
            .concat()
            .join("\n")
    );
}

/// Whether any set of the covered tiles meets the `numbers`.
fn is_possible(tiles: &[char], numbers: &[usize], mines: Option<u16>) -> bool {
    let touch = |a: usize, b: usize| (a % 4).abs_diff(b % 4) < 2 && (a / 4).abs_diff(b / 4) < 2;
    let covered: u32 = (0..12)
        .filter(|&at| tiles[at] == '?')
        .map(|at| 1 << at)
        .sum();
    let sets = (0..1 << 12_u32).filter(|set| set & !covered == 0);
    let mut sets =
        sets.filter(|set: &u32| mines.is_none_or(|mines| set.count_ones() == u32::from(mines)));
    sets.any(|set| {
        let round = |at: usize| {
            (0..12)
                .filter(|&near| touch(at, near) && set >> near & 1 != 0)
                .count()
        };
        numbers
            .iter()
            .all(|&at| tiles[at].to_digit(10) == Some(round(at) as u32))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_position_is_refused_just_when_the_numbers_named_clash(
        tiles in prop::collection::vec(prop::sample::select(&['?', '?', '?', '?', '1', '1', '2', '3']), 12),
        mines in prop::option::of(0..7_u16),
    ) {
        let rows: Vec<String> = tiles.chunks(4).map(String::from_iter).collect();
        let mut numbers: Vec<usize> = (0..12).filter(|&at| tiles[at] != '?').collect();
        match read_position(rows.join("\n").as_bytes(), mines) {
            Ok(position) => {
                prop_assert!(is_possible(&tiles, &numbers, mines));
                let tile = position.advice(Pos::new(0, 0)).tile;
                prop_assert!(tile.is_none_or(|tile| position.tile(tile) == Tile::Covered));
            }
            Err(error) => {
                let message = error.to_string();
                numbers.retain(|at| message.contains(&format!("column {}, row {}", at % 4 + 1, at / 4 + 1)));
                let mines = mines.filter(|_| message.contains("exactly"));
                prop_assert!(!is_possible(&tiles, &numbers, mines), "{}", message);
            }
        }
    }

    #[test]
    fn no_text_causes_a_panic(
        grid in "([0-9]{1,2}[ x]){0,3}[-*x#.?FHM0-4 ,|:\"\\[\\]\n💣⬜]{0,30}",
        link in "[?&]b=[0-9]{0,4}&m=[0-9a-z]{0,6}",
        moves in "[FOC][0-9],[0-9](;[FOCé][0-9]{0,3},[0-9]){0,3}",
    ) {
        for text in [grid, link, TATHAM_SAVE.replace("F0,2", &moves)] {
            if let Ok(Opened::Board(board)) = Opened::parse(&bytes(&text)) {
                prop_assert_eq!(read_board(game_id(&board).as_bytes()), Ok(*board));
            }
            if let Ok(position) = read_position(&bytes(&text), None) {
                prop_assert!(position.odds().is_some() && !position.advice(Pos::new(0, 0)).tips.is_empty());
            }
        }
    }
}

#[test]
fn a_word_in_json_is_named_however_that_is_indented() {
    for text in [
        "[[null,null],[1,1]]",
        "[/ [/  null,/  null/ ],/ [/  1,/  1/ ]/]",
    ] {
        let (line, found) = (1, "null".into());
        assert_eq!(position(text), Err(ReadError::NotATile { line, found }));
    }
}
