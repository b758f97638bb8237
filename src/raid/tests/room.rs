//! A room's screens, over a real socket to a room on loopback.

use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rooms::{Act, Code, Effect, Name, Reply, Request, Room, TokenHash};
use terminal::window::Key;
use terminal::window::testing::Player;

use super::start;

fn person(number: u8) -> TokenHash {
    TokenHash::from_digest([number; 16])
}

/// Person 0 is at the window. The test acts for the others.
#[derive(Clone)]
struct Server(Arc<Mutex<Room>>);

impl Server {
    fn act(&self, number: u8, id: u32, act: &Act) -> Reply {
        let mut room = self.0.lock().unwrap();
        match room.act(&person(number), id, act, 0) {
            Ok(Effect::Changed(next)) => *room = *next,
            Ok(_) => {}
            Err(refusal) => return Reply::Refused(id, refusal),
        }
        Reply::Done(id)
    }

    fn arrive_and(&self, number: u8, act: &Act) {
        self.0.lock().unwrap().arrive(&person(number), 0).unwrap();
        assert_eq!(self.act(number, 1, act), Reply::Done(1));
    }

    fn serve(&self, listener: &TcpListener) -> Option<()> {
        let mut socket = tungstenite::accept(listener.accept().ok()?.0).ok()?;
        socket.read().ok()?;
        self.0.lock().unwrap().arrive(&person(0), 0).ok()?;
        let (room, address) = (Code::from_bytes([1; 12]), Some(SHARED.into()));
        socket
            .send(Reply::Welcome { room, address }.write().into())
            .ok()?;
        let pause = Duration::from_millis(10);
        socket.get_ref().set_read_timeout(Some(pause)).ok()?;
        let mut shown = None;
        loop {
            let answer = match socket.read() {
                Ok(message) => match Request::read(message.to_text().ok()?).ok()? {
                    Request::Do { id, act } => Some(self.act(0, id, &act)),
                    _ => Some(Reply::Pong),
                },
                Err(tungstenite::Error::Io(_)) => None,
                Err(_) => return None,
            };
            let view = Reply::Room(Box::new(self.0.lock().unwrap().view(&person(0), 0)));
            let is_new = shown.replace(view.clone()).as_ref() != Some(&view);
            for reply in is_new.then_some(view).into_iter().chain(answer) {
                socket.send(reply.write().into()).ok()?;
            }
        }
    }
}

/// The address in the links on show. Nothing connects to it.
const SHARED: &str = "http://kitchen-laptop.test:4173/";

/// The host, who has pasted the link into Raid's set-up, finds Ada in the room.
fn enter() -> (Server, Player) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = rooms::Address::parse(&listener.local_addr().unwrap().to_string()).unwrap();
    let server = Server(Arc::new(Mutex::new(Room::new(person(0), 0))));
    server.arrive_and(1, &Act::Sit(Name::new("Ada").unwrap()));
    let serving = server.clone();
    thread::spawn(move || serving.serve(&listener));
    let mut player = start("");
    player.paste(&address.link(&Code::from_bytes([1; 12])));
    until(&mut player, "Your name:");
    (server, player)
}

#[track_caller]
fn until<'a>(player: &'a mut Player, text: &str) -> &'a mut Player {
    let began = Instant::now();
    while !player.wait(1).text().contains(text) && began.elapsed().as_secs() < 20 {
        thread::sleep(Duration::from_millis(5));
    }
    player.sees(text)
}

fn claim_the_windows_seat(server: &Server) {
    let seat = server.0.lock().unwrap().view(&person(0), 0).seats[1].id;
    server.arrive_and(2, &Act::Claim(seat));
}

#[test]
fn a_name_that_is_taken_is_asked_for_again() {
    let (_, mut player) = enter();
    player.type_keys("ada").press(Key::Enter);
    until(&mut player, "at that seat.").sees("Your name: ada");
    player.type_keys(" Q").press(Key::Enter);
    until(&mut player, "ada Q (you)");
}

#[test]
fn a_claim_on_ones_seat_shows_over_older_news() {
    let (server, mut player) = enter();
    until(player.type_keys("Bo").press(Key::Enter), "Bo (you)");
    player.click_on("Bo (you)").press(Key::Backspace);
    player.press(Key::Backspace).type_keys("Ada");
    until(player.press(Key::Enter), "a name like that");
    player.press(Key::Esc).type_keys("l");
    claim_the_windows_seat(&server);
    until(&mut player, "says they are Bo.").sees("N: No, it is not");
}

#[test]
fn the_private_link_has_its_code_in_the_smallest_window_and_can_be_copied() {
    let (_, mut player) = enter();
    player.press(Key::Esc).type_keys("p");
    player.sees(SHARED).sees("██ ▄▄▄▄▄ █");
    player.type_keys("c").sees("sent to the clipboard");
}
