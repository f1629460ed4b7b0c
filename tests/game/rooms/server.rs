//! `longway serve`, and `sim` in its rooms, as real programs on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use longway::level::campaign::LEVELS;
use longway::room::protocol::{Hello, Request, Upload, encode};
use longway::room::{Invite, RoomClient, ServerAddress, Status};
use longway::server::{Config, Server};
use longway::session::Session;
use longway::sim::Replay;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite;
use tokio_tungstenite::tungstenite::Message;

use crate::support::command::longway;
use crate::support::{level_text, open_map};

/// A program that is killed when the test ends.
struct Running {
    child: Child,
    out: BufReader<ChildStdout>,
}

impl Running {
    fn start(arguments: &str, folder: &Path) -> Self {
        Self::of(Command::new(env!("CARGO_BIN_EXE_longway")), arguments, folder)
    }

    fn of(mut command: Command, arguments: &str, folder: &Path) -> Self {
        command
            .args(arguments.split(' '))
            .current_dir(folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    #[track_caller]
    fn line(&mut self) -> Value {
        let mut line = String::new();
        self.out.read_line(&mut line).unwrap();
        serde_json::from_str(&line)
            .unwrap_or_else(|_| panic!("{line:?}, and then {:?}", self.end()))
    }

    fn text(&mut self, key: &str) -> String {
        self.line()[key].as_str().unwrap().to_owned()
    }

    fn signal(&self, name: &str) {
        assert!(
            Command::new("kill")
                .args([name, &self.child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }

    /// The exit status, and standard error.
    fn end(&mut self) -> (Option<i32>, String) {
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        (self.child.wait().unwrap().code(), errors)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let level = level_text(
        &open_map(20, 9),
        r#"gold: 500, waves: [(groups: [(creep: "walker", count: 6)])]"#,
    );
    let replay = |orders: &str| format!("(format: 1, orders: [{orders}])");
    let gun =
        |tick: u32, x: u32| format!(r#"(tick: {tick}, order: Build(tower: "gun", at: ({x}, 2))),"#);
    for (name, text) in [
        ("a.ron", level),
        ("host.replay.ron", replay(&(gun(0, 4) + "(tick: 200, order: SendWave)"))),
        ("guest.replay.ron", replay(&(gun(20, 8) + &gun(30, 4)))),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn serve(options: &str, folder: &Path) -> (Running, String) {
    let mut server = Running::start(&format!("serve --listen 127.0.0.1:0{options}"), folder);
    let url = server.text("url");
    (server, url)
}

fn get(url: &str, path: &str) -> String {
    let mut stream = TcpStream::connect(url.trim_start_matches("http://")).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[track_caller]
fn until(what: &str, mut reached: impl FnMut() -> bool) {
    let began = Instant::now();
    while !reached() {
        assert!(began.elapsed().as_secs() < 120, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn two_programs_play_one_game_and_each_saves_it() {
    let folder = folder();
    let (mut server, url) = serve("", folder.path());
    let start = |arguments: String| Running::start(&arguments, folder.path());
    let mut host = start(format!(
        "sim a.ron --server {url} --players 2 --speed 16 --replay host.replay.ron --json"
    ));
    let invite = host.text("invite");
    let mut guest =
        start(format!("sim --join {invite} --replay guest.replay.ron --save b.replay.ron --json"));
    let (ours, theirs) = (host.line(), guest.line());
    assert_eq!((host.end().0, guest.end().0), (Some(0), Some(0)));
    assert_eq!(
        (&ours["outcome"], &ours["towers"], &ours["hash"]),
        (&json!("won"), &json!(2), &theirs["hash"])
    );
    assert_eq!(
        [&ours["player"], &theirs["player"], &ours["resyncs"], &theirs["resyncs"]],
        [0, 1, 0, 0]
    );
    assert_eq!(theirs["refused"], json!([{"tick": 30, "reason": "unbuildable"}]));
    assert_eq!(
        start("sim a.ron --replay b.replay.ron --json".to_owned()).line()["hash"],
        ours["hash"]
    );

    // With no orders and one player, a room's game is the one that `sim` plays alone.
    for ticks in ["", " --ticks 100"] {
        let mut lone = start(format!("sim a.ron --server {url} --speed 64 --json{ticks}"));
        lone.line();
        assert_eq!(lone.line()["hash"], start(format!("sim a.ron --json{ticks}")).line()["hash"]);
    }
    until("the rooms to close", || get(&url, "/health").contains(r#""rooms":0"#));
    let late = longway(&format!("sim --join {invite}"), &[]);
    assert!(late.status == 1 && late.err.contains("not open"), "{}", late.err);
    server.signal("-TERM");
    let (status, log) = server.end();
    assert!(
        status == Some(0)
            && log.contains("room 1 opened on \"Test\"")
            && log.contains("room 1 closed"),
        "{log}"
    );
    assert!(!log.contains(&invite[invite.len() - 16..]), "the log gives a room's code away");
}

#[test]
fn when_the_server_stops_a_player_keeps_the_game_and_can_open_a_room_from_it() {
    let folder = folder();
    let (server, url) = serve("", folder.path());
    let start = |arguments: String| Running::start(&arguments, folder.path());
    let mut host = start(format!(
        "sim a.ron --server {url} --ticks 99999 --speed 8 --replay host.replay.ron --save b.replay.ron --json"
    ));
    let invite = host.text("invite");
    // This guest leaves at tick 5 whenever it arrives, and then the room is known to have got that far.
    let early = start(format!("sim --join {invite} --ticks 5 --json")).line();
    assert_eq!((&early["tick"], &early["towers"]), (&json!(5), &json!(1)));
    server.signal("-INT");
    let left = host.line();
    let (status, errors) = host.end();
    assert!(status == Some(1) && errors.contains("has been stopped"), "{errors}");
    assert_eq!(start("sim b.replay.ron --ticks 0 --json".to_owned()).line()["hash"], left["hash"]);

    let gone = longway(&format!("sim --join {invite} --json"), &[]);
    assert!(gone.status == 1 && gone.out.contains("cannot reach"), "{}", gone.out);
    let (_server, url) = serve("", folder.path());
    let mut again = start(format!("sim b.replay.ron --server {url} --speed 64 --json"));
    again.line();
    assert_eq!(again.line()["towers"], 1);
}

#[test]
fn the_site_is_served_and_nothing_beside_it() {
    let folder = folder();
    let site = folder.path().join("site");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(site.join("index.html"), "the page").unwrap();
    std::fs::write(site.join("game.wasm"), "the game").unwrap();
    std::fs::create_dir(site.join("game")).unwrap();
    std::fs::write(site.join("game/a-1.xz"), "the packed game").unwrap();
    std::os::unix::fs::symlink("../a.ron", site.join("link.ron")).unwrap();
    let (_server, url) = serve(" --site site", folder.path());
    assert!(
        get(&url, "/?level=crossroads").ends_with("the page")
            && get(&url, "/game.wasm").contains("application/wasm")
    );
    assert!(get(&url, "/").contains("no-cache") && get(&url, "/game/a-1.xz").contains("immutable"));
    let absolute = format!("/{}", folder.path().join("a.ron").display());
    for path in [
        "/../a.ron",
        "/%2e%2e/a.ron",
        "/..%2fa.ron",
        "/link.ron",
        &absolute,
        "/rooms",
        "/rooms/",
        "/%00",
    ] {
        assert!(get(&url, path).starts_with("HTTP/1.1 404"), "{path}");
    }
    let (_bare, bare) = serve("", folder.path());
    assert!(get(&bare, "/").contains("longway play LINK"));
    let taken = longway(&format!("serve --listen {}", url.trim_start_matches("http://")), &[]);
    assert!(taken.status == 1 && taken.err.contains("cannot listen"));
}

/// A player in this process.
struct Seat {
    client: RoomClient,
    session: Session,
}

impl Seat {
    fn open(server: &ServerAddress) -> (Self, Invite) {
        let invite = Invite::new(server.clone());
        let mut seat = Self {
            client: RoomClient::join(&invite, 1, ""),
            session: Session::new(LEVELS[0].load().into(), &Replay::default()),
        };
        seat.client.share(&mut seat.session).unwrap();
        seat.until("an answer", |seat| *seat.client.status() != Status::Joining);
        (seat, invite)
    }

    #[track_caller]
    fn until(&mut self, what: &str, reached: impl Fn(&Self) -> bool) {
        until(what, || {
            self.client.exchange(&mut self.session, Duration::from_millis(5));
            if self.session.is_shared() {
                self.session.advance(Duration::from_millis(5));
            }
            reached(self)
        });
    }

    #[track_caller]
    fn assert_playing(&mut self) {
        let tick = self.session.simulation().status().tick;
        self.until("more ticks", |seat| {
            seat.session.simulation().status().tick > tick + 30 && seat.client.is_host()
        });
    }

    fn goodbye(&mut self) -> String {
        self.until("a goodbye", |seat| matches!(seat.client.status(), Status::Ended(_)));
        format!("{:?}", self.client.status())
    }
}

fn start(config: Config) -> Server {
    Server::start(TcpListener::bind("127.0.0.1:0").unwrap(), config).unwrap()
}

/// Sends messages, and returns the server's goodbye.
fn answer_to(url: &str, messages: impl IntoIterator<Item = Message>) -> String {
    let (mut socket, _) = tungstenite::connect(url).unwrap();
    for message in messages {
        _ = socket.send(message);
    }
    loop {
        if let Message::Text(goodbye) = socket.read().unwrap() {
            return goodbye.to_string();
        }
    }
}

#[test]
fn a_bad_message_or_game_ends_only_its_own_connection() {
    let server = start(Config::default());
    let (mut seat, invite) = Seat::open(&server.public_address());
    let url = invite.socket_url();
    let hello = |game: Option<Upload>| {
        Message::binary(encode(&Request::Hello(Hello { secret: 7, name: String::new(), game })))
    };
    let flood = std::iter::repeat_n(Message::binary(encode(&Request::Point(None))), 12_000);
    let bad_game =
        Upload { epoch: 0, is_paused: false, access: Default::default(), game: vec![1; 99] };
    let other_room = Invite::new(server.public_address()).socket_url();
    for (url, messages, words) in [
        (&url, vec![Message::text("hello")], "could not read"),
        (&url, vec![hello(None), Message::binary(vec![0xff; 9])], "could not read"),
        (&url, vec![Message::binary(encode(&Request::Leave))], "must say hello"),
        (&url, [hello(None)].into_iter().chain(flood).collect(), "more than it takes"),
        (&url, vec![Message::binary(vec![0; (2 << 20) + 1])], "2 MB at most"),
        (&url.replace("version=", "version=9"), vec![hello(None)], "The server's Longway is older"),
        (&url.replace("?", "0?"), vec![hello(None)], "cut short"),
        (&other_room, vec![hello(None)], "not open"),
        (&other_room, vec![hello(Some(bad_game))], "damaged"),
    ] {
        let goodbye = answer_to(url, messages);
        assert!(goodbye.contains(words), "{goodbye} lacks {words}");
    }
    seat.assert_playing();
    assert_eq!(seat.client.resyncs(), 0);
}

#[test]
fn a_panic_ends_one_room_and_a_stuck_room_holds_up_no_other() {
    static IS_OVER: AtomicBool = AtomicBool::new(false);
    let work_done = || match std::thread::current().name() {
        Some("room 2") => panic!("a fault in one room, on purpose"),
        Some("room 3") => {
            until("the test to end", || IS_OVER.load(Ordering::Relaxed));
            Duration::ZERO
        }
        _ => Duration::ZERO,
    };
    let (lines, log) = std::sync::mpsc::channel();
    let server = start(Config {
        work_done,
        log: Arc::new(move |line| drop(lines.send(line.to_owned()))),
        ..Config::default()
    });
    let [mut sound, mut broken, mut stuck] =
        [(); 3].map(|()| Seat::open(&server.public_address()).0);
    assert!(broken.goodbye().contains("met a fault"));
    sound.assert_playing();
    assert!(stuck.goodbye().contains("too long"));
    sound.assert_playing();
    IS_OVER.store(true, Ordering::Relaxed);
    assert!(log.try_iter().any(|line| line == "error: room 2 has panicked"));
}

#[test]
fn a_full_server_says_so() {
    let server = start(Config { max_rooms: 1, max_connections: 2, ..Config::default() });
    let address = server.public_address();
    let (mut first, _) = Seat::open(&address);
    assert!(Seat::open(&address).0.goodbye().contains("it holds 1 room"));
    let _idle = [(); 2].map(|()| TcpStream::connect(server.address()).unwrap());
    assert!(Seat::open(&address).0.goodbye().contains("it takes 2 connections"));
    first.assert_playing();
}

#[test]
fn a_server_under_nohup_outlives_a_hang_up() {
    let folder = folder();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_longway"));
    let mut server = Running::of(nohup, "serve --listen 127.0.0.1:0", folder.path());
    let url = server.text("url");
    server.signal("-HUP");
    // The signal has been dealt with long before a whole game is over.
    let mut player =
        Running::start(&format!("sim a.ron --server {url} --ticks 30 --json"), folder.path());
    assert_eq!(player.end().0, Some(0));
    assert!(get(&url, "/health").contains(r#""ok":true"#));
}

#[test]
fn a_player_who_leaves_a_crowd_at_full_speed_closes_the_room() {
    let folder = folder();
    std::fs::copy("tests/rules/leave-crowd.ron", folder.path().join("crowd.ron")).unwrap();
    let (_server, url) = serve("", folder.path());
    let arguments = format!("sim crowd.ron --server {url} --speed 64 --ticks 600 --json");
    for mut player in [(); 3].map(|()| Running::start(&arguments, folder.path())) {
        assert_eq!(player.end().0, Some(0));
    }
    until("the rooms to close", || get(&url, "/health").contains(r#""rooms":0"#));
}

#[test]
fn each_run_is_a_new_person_in_a_game_that_another_has_saved() {
    let folder = folder();
    let (_server, url) = serve("", folder.path());
    let players = ["a.ron --replay host.replay.ron", "b.replay.ron"].map(|game| {
        let arguments =
            format!("sim {game} --server {url} --speed 64 --ticks 20 --save b.replay.ron --json");
        let mut run = Running::start(&arguments, folder.path());
        run.line();
        run.line()["player"].clone()
    });
    assert_eq!(players, [0, 1]);
}

/// Ends TLS for one connection after another, with the certificate in `folder`, and passes each on to `server`.
fn tls_proxy(folder: &Path, server: std::net::SocketAddr) -> (u16, tokio::runtime::Runtime) {
    use rustls::pki_types::pem::PemObject;
    use rustls::pki_types::{CertificateDer, PrivateKeyDer};

    let certificate = CertificateDer::from_pem_file(folder.join("cert.pem")).unwrap();
    let key = PrivateKeyDer::from_pem_file(folder.join("key.pem")).unwrap();
    #[expect(
        deprecated,
        reason = "the game has only the ring provider, which has no post-quantum algorithms"
    )]
    let builder = rustls::ServerConfig::builder();
    let config = builder.with_no_client_auth().with_single_cert(vec![certificate], key);
    let acceptor = tokio_rustls::TlsAcceptor::from(Arc::new(config.unwrap()));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let port = listener.local_addr().unwrap().port();
    runtime.spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            if let Ok(mut secure) = acceptor.accept(stream).await {
                let mut plain = tokio::net::TcpStream::connect(server).await.unwrap();
                _ = tokio::io::copy_bidirectional(&mut secure, &mut plain).await;
            }
        }
    });
    (port, runtime)
}

#[test]
fn a_bare_name_is_tried_over_https_and_a_certificate_made_as_advised_is_trusted() {
    let (folder, server) = (folder(), start(Config::default()));
    let make = |command: &str| {
        let made = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
        assert!(made.status.success(), "{command}: {made:?}");
    };
    let play = |trusted: &str| {
        let (port, proxy) = tls_proxy(folder.path(), server.address());
        let mut command = Command::new(env!("CARGO_BIN_EXE_longway"));
        command.args(["sim", "a.ron", "--ticks", "5", "--server", &format!("localhost:{port}")]);
        command.current_dir(&folder).env("SSL_CERT_FILE", trusted).env_remove("SSL_CERT_DIR");
        let ran = std::thread::spawn(move || command.output().unwrap());
        while !ran.is_finished() {
            proxy.block_on(async { tokio::time::sleep(Duration::from_millis(5)).await });
        }
        let ran = ran.join().unwrap();
        String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap()
    };

    make(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost \
        -addext basicConstraints=critical,CA:TRUE && cp cert.pem other.pem",
    );
    let refusal = play("cert.pem");
    assert!(refusal.contains("marked as an authority's"), "{refusal}");
    let advice = refusal[refusal.find("openssl").unwrap()..].lines().next().unwrap();
    make(&advice.replace("NAME", "localhost"));
    let played = play("cert.pem");
    assert!(
        played.contains(r#"{"invite": "https://localhost:"#) && played.contains("tick 5"),
        "{played}"
    );
    let stranger = play("other.pem");
    assert!(
        stranger.contains("its certificate is not") && !stranger.contains("invite"),
        "{stranger}"
    );
}
