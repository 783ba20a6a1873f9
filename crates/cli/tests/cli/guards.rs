//! Whom `serve` refuses, and how it shares its time and memory.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::client::{Answer, Server};
use crate::program::{SCRAMBLE, SOLUTION, SUPERFLIP, run};

/// A search that soon has a solution, and that no test outlasts on the small tables.
fn endless(stream: bool) -> Value {
    json!({"cube": SUPERFLIP, "method": "optimal", "stream": stream})
}

const SMALL_TABLES: [&str; 2] = ["--memory", "100MB"];

#[test]
fn other_sites_are_refused() {
    let server = Server::start(&[]);
    let status = |headers: &str| Answer::read(server.send("POST /api/check", headers, r#"{"cube":"R"}"#)).status;
    let own = format!("Host: {}", server.host);
    assert_eq!(status(&format!("{own}\r\nOrigin: http://{}", server.host)), 200);
    assert_eq!(status("Host: localhost:8000\r\nOrigin: http://localhost:8000"), 200);
    for origin in ["http://cube.example", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(&format!("{own}\r\nOrigin: {origin}")), 403, "{origin}");
    }
    assert_eq!(status("Host: cube.example\r\nOrigin: http://cube.example"), 403);
    assert_eq!(status("Accept: */*"), 403);
    assert!(server.get("").headers.contains("content-security-policy: default-src 'none'"));
}

#[test]
fn with_host_every_request_needs_the_token() {
    let (server, other) = (Server::start(&["--host", "127.0.0.1"]), Server::start(&["--host", "127.0.0.1"]));
    assert!(server.root.len() > 32 && server.root != other.root);
    assert_eq!(server.ask("solve", json!({"cube": SCRAMBLE}))["solution"], SOLUTION);
    let status = |path: &str| Answer::read(server.send(&format!("GET {path}"), "Host: 127.0.0.1", "")).status;
    assert_eq!(status(&format!("{}api/methods", server.root)), 200);
    for root in ["/", &other.root, &format!("{}/", &server.root[..20])] {
        assert_eq!([status(root), status(&format!("{root}api/methods"))], [403; 2], "{root}");
    }
}

#[test]
fn a_request_names_no_file_memory_or_threads_and_has_limits() {
    let server = Server::start(&[]);
    let fields = json!({"threads": 2, "memory": "4GB", "input": "a.txt", "output": "a.txt", "method": "./a.toml", "time": "11m"});
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(
            server.post("solve", json!({"cube": "R", name: value})).refusal(),
            (400, "bad-request".into()),
            "{name}"
        );
    }
    let costs = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&costs, "turn = 1").unwrap();
    assert_eq!(
        server.post("compare", json!({"methods": [format!("cfop+costs={}", costs.path().display())]})).status,
        400
    );
    for body in ["", "[]", "{", r#"{"cube": 5}"#, r#"{"cube": "R", "size": 4}"#, &"[".repeat(100_000)] {
        assert_eq!(server.post("check", body).status, 400);
    }
    assert_eq!(server.post("check", json!({"cube": "R ".repeat(2 << 20)})).refusal(), (413, "input-too-large".into()));
    assert_eq!(server.post("apply", json!({"cube": "R", "moves": "(R U)9999"})).status, 413);
    assert_eq!(server.get("api/solve").status, 405);
    for path in ["nothing.js", "api/nothing", "../../vision/src/draw/sheet.css", "%2e%2e/build.rs"] {
        assert_eq!(server.get(path).refusal(), (404, "not-found".into()), "{path}");
    }
}

#[test]
fn a_port_that_is_taken_is_named() {
    let server = Server::start(&[]);
    let second = run(&["serve", "--port", server.host.split_once(':').unwrap().1]);
    assert!(second.code == 4 && second.err.contains(&format!("{} is in use", server.host)));
}

#[test]
fn a_search_ends_at_the_servers_limit_with_its_best_solution() {
    assert_eq!(run(&[&["tables", "build", "--method", "optimal"], &SMALL_TABLES[..]].concat()).code, 0);
    let server = Server::start(&[SMALL_TABLES, ["--max-time", "300ms"]].concat());
    let listing = json!({"cube": SCRAMBLE, "method": "optimal", "solutions": "all", "max_length": 25, "stream": true});
    let lines: Vec<Value> = server.post("solve", listing).lines().collect();
    assert!(lines.iter().any(|line| line["event"] == "bounds" && line["solution"] == SOLUTION));
    let last = &lines[lines.len() - 1];
    assert_eq!(json!([last["event"], last["stopped"], last["solution"]]), json!(["result", "limit-reached", SOLUTION]));
}

#[test]
fn long_searches_queue_up_leave_room_for_quick_ones_and_end_when_their_clients_leave() {
    let server = Server::start(&SMALL_TABLES);
    server.ask("solve", json!({"cube": "F L F U' R U F2 L2 U' L' B D' B' L2 U", "method": "optimal"}));
    let wait_for = |answer: &mut Answer, event: &str| answer.lines().find(|line| line["event"] == event).unwrap();
    // Four take the turns, whether they stream or not. Of the nine after them, eight fit in the queue.
    let plain = [(); 2].map(|()| server.begin("solve", &endless(false)));
    // Once these have news, the two that were sent before them are running too.
    let mut streams = [(); 2].map(|()| server.post("solve", endless(true)));
    streams.iter_mut().for_each(|answer| _ = [(); 2].map(|()| wait_for(answer, "bounds")));
    let later: Vec<_> = (0..9).map(|_| server.begin("solve", &endless(true))).collect();
    let (mut queued, mut refused) = (Vec::new(), Vec::new());
    for mut answer in later.into_iter().map(Answer::read) {
        let line = answer.lines().find(|line| line["event"] != "bounds").unwrap();
        if line["event"] == "queued" { queued.push(answer) } else { refused.push(line["error"]["code"].clone()) }
    }
    assert_eq!((queued.len(), refused), (8, vec![json!("too-many-searches")]));
    assert_eq!(server.ask("solve", json!({"cube": SCRAMBLE, "method": "optimal"}))["length"], 6);
    assert_eq!(server.post("solve", endless(false)).refusal(), (429, "too-many-searches".into()));

    // All four turns come free, and not only those of the streams.
    queued.truncate(4);
    drop((plain, streams));
    queued.iter_mut().for_each(|answer| _ = wait_for(answer, "bounds"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_server_and_its_searches() {
    let mut server = Server::start(&SMALL_TABLES);
    let _search = server.post("solve", endless(true));
    assert_eq!(crate::program::interrupt(server.child.take().unwrap()).code, 130);
}

#[cfg(target_os = "linux")]
#[test]
fn breadth_first_searches_share_the_memory_and_each_gets_its_answer() {
    let server = Server::start(&["--memory", "150MB"]);
    let peak_bytes = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.as_ref().unwrap().id())).unwrap();
        1024 * status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    let (before, asked) = (peak_bytes(), json!({"cube": SUPERFLIP, "method": "bidirectional", "max_length": 12}));
    let searches = [(); 3].map(|()| server.begin("solve", &asked));
    assert_eq!(server.ask("solve", json!({"cube": SCRAMBLE, "method": "bfs"}))["solution"], SOLUTION);
    for answer in searches.map(|search| Answer::read(search).json()) {
        assert_eq!(answer["error"]["code"], "none-within-length", "{answer}");
        assert!(answer["bytes"].as_u64().unwrap() > 100_000_000, "no two fit side by side");
    }
    // The rest is for the threads and the human methods, which are loaded meanwhile.
    assert!(peak_bytes() - before < 250_000_000, "{before} grew to {}", peak_bytes());
}

#[test]
fn a_list_of_solutions_ends_at_the_servers_limit() {
    let server = Server::start(&[]);
    let list = |solutions: &str, max_length: usize| {
        let asked = json!({"cube": "F R", "goal": "cross", "solutions": solutions, "max_length": max_length});
        let answer = server.ask("solve", asked);
        (answer["solutions"].as_array().unwrap().len(), answer["stopped"] == "limit-reached")
    };
    assert_eq!(
        [list("all", 12), list("20000", 12), list("10000", 12)],
        [(10_000, true), (10_000, true), (10_000, false)]
    );
    assert!(matches!(list("all", 3), (1..10_000, false)));
    assert_eq!(server.post("solve", json!({"cube": SCRAMBLE, "solutions": "all"})).status, 400);
}

#[test]
fn a_search_whose_table_does_not_fit_is_unavailable() {
    let answer = Server::start(&["--memory", "60MB"]).post("solve", json!({"cube": "R", "method": "korf"})).refusal();
    assert_eq!(answer, (503, "unavailable".into()));
}

#[test]
fn few_large_bodies_are_taken_at_once_and_one_that_stalls_is_given_up() {
    let server = Server::start(&[]);
    let large = json!({"cube": format!("R{}", " ".repeat(100_000))}).to_string();
    let head = format!("POST /api/check HTTP/1.0\r\nHost: {}\r\nContent-Length: {}\r\n\r\n", server.host, large.len());
    let stalled = [(); 4].map(|()| {
        let mut socket = TcpStream::connect(&server.host).unwrap();
        socket.write_all((head.clone() + &large[..large.len() - 1]).as_bytes()).unwrap();
        socket
    });
    // The first tries may come before the server has read those four.
    let refused = (0..100).map(|_| server.post("check", &large)).find(|answer| answer.status != 200).unwrap();
    assert!(refused.headers.contains("retry-after: 5"));
    assert_eq!(refused.refusal(), (503, "unavailable".into()));
    assert_eq!(server.ask("solve", json!({"cube": SCRAMBLE}))["solution"], SOLUTION);

    for socket in stalled {
        assert_eq!(Answer::read(socket).refusal(), (408, "bad-request".into()));
    }
    assert_eq!(server.post("check", &large).status, 200);
}
