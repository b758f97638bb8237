//! Links, names and messages as people and programs really give them.

use rooms::{Address, Code, LinkError, Name, NameError, Refusal, Reply, Request, Token};

const LINK: &str = "https://play.test/games/#/room?code=0123abcdefgh";

#[test]
fn a_link_survives_chats_mail_and_typing() {
    for text in [
        LINK,
        "  <https://play.test/games/#/room?code=0123abcdefgh>\r\n",
        "Join us (https://play.test/games/#/room?code=0123abcdefgh). See you!",
        "HTTPS://Play.Test:443/games/index.html?from=chat#/room?code=O123ABCDEFGH&x=1",
        "wss://play.test/games#/room?code%3D0l23abcdefgh",
        "wss://play.test/games/socket#/room?code=0123abcdefgh",
        "\u{feff}play.test/games/#/room?code=0123abcdefgh",
    ] {
        let (address, code) = Address::parse_link(text).unwrap();
        assert_eq!(address.link(&code), LINK, "{text}");
        assert_eq!(address.socket(), "wss://play.test/games/socket");
    }
}

#[test]
fn a_cut_link_says_that_it_is_cut() {
    for length in LINK.find("code").unwrap()..LINK.len() {
        assert_eq!(Address::parse_link(&LINK[..length]), Err(LinkError::Cut));
    }
    assert_eq!(
        Address::parse_link("https://play.test/#/raid"),
        Err(LinkError::NoRoom)
    );
    let long = format!("http://a.test/{}", "a".repeat(3000));
    for text in [
        "",
        "ftp://a.test",
        "http://a.test:port",
        "http://me@a.test",
        "http://a/\x1b[2J",
        &long,
    ] {
        assert_eq!(Address::parse(text), Err(LinkError::NoAddress), "{text}");
    }
}

#[test]
fn an_address_without_a_scheme_gets_the_likely_one() {
    for (text, page, endpoint, is_loopback) in [
        (
            "localhost:4173",
            "http://localhost:4173/",
            ("localhost", 4173),
            true,
        ),
        ("[::1]:81", "http://[::1]:81/", ("::1", 81), true),
        ("192.0.2.5", "http://192.0.2.5/", ("192.0.2.5", 80), false),
        (
            "127.play.test",
            "https://127.play.test/",
            ("127.play.test", 443),
            false,
        ),
    ] {
        let address = Address::parse(text).unwrap();
        let found = (address.page(), address.endpoint(), address.is_loopback());
        assert_eq!(found, (page.into(), endpoint, is_loopback));
    }
}

#[test]
fn a_name_is_one_short_line_that_steers_no_screen() {
    for (typed, name) in [
        ("  Ada \t\n Byron\u{a0}", Ok("Ada Byron")),
        ("\x1b[2J\u{9b}Bo\x07\u{202e}", Ok("[2JBo")),
        ("<b>Åsa</b> 👩‍🚀", Ok("<b>Åsa</b> 👩‍🚀")),
        (" \u{200b}\t", Err(NameError::Empty)),
        ("Twenty-one characters", Err(NameError::TooLong)),
    ] {
        assert_eq!(
            Name::new(typed).as_ref().map(Name::as_str).map_err(|e| *e),
            name
        );
        // It is the same from a server or a client that has not checked.
        let sent = serde_json::from_value::<Name>(typed.into()).ok();
        assert_eq!(sent, Name::new(typed).ok());
    }
}

#[test]
fn a_token_never_shows_in_a_debug_print_and_a_code_uses_all_its_letters() {
    assert_eq!(format!("{:?}", Token::from_bytes([0xAB; 16])), "Token(..)");
    let codes = (0..=255).map(|byte| Code::from_bytes([byte; 12]));
    assert_eq!(codes.collect::<std::collections::HashSet<_>>().len(), 32);
}

#[test]
fn every_message_in_the_manual_reads_and_is_written_just_so() {
    let manual = include_str!("../../../../docs/internals/rooms-protocol.md");
    let lines = |mark| {
        manual
            .lines()
            .filter_map(move |line| line.strip_prefix(mark))
    };
    assert!(lines("→ ").count() > 3 && lines("← ").count() > 3);
    for line in lines("→ ") {
        assert_eq!(Request::read(line).unwrap().write(), line);
    }
    for line in lines("← ") {
        assert_eq!(Reply::read(line).unwrap().write(), line);
    }
    let later = Reply::read(r#"{"closing":"new-reason"}"#);
    assert_eq!(later, Some(Reply::Closing(Refusal::Unknown)));
}
