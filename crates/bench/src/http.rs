//! A running `quarterturn serve`, and its client.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{fs, iter, thread};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use serde_json::Value;

pub struct Server {
    process: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

impl Server {
    /// Starts the server, and waits until it has loaded the human methods. Nobody clicks sooner.
    pub fn start(program: &Path) -> Result<Server> {
        let process = Command::new(program).args(["serve", "--port", "0"]).stdout(Stdio::piped()).spawn()?;
        let mut server = Server { process, host: String::new() };
        let address = BufReader::new(server.process.stdout.as_mut().context("no output")?).lines().next();
        server.host = address.context("no address")??.trim_start_matches("http://").trim_end_matches('/').into();
        thread::sleep(Duration::from_secs(1));
        Ok(server)
    }

    pub fn connect(&self) -> Result<Client> {
        Ok(Client(BufReader::new(TcpStream::connect(&self.host)?)))
    }

    /// Shares the requests among that many connections, and returns the seconds until all are answered.
    pub fn load(&self, route: &str, requests: &[Value], connections: usize) -> Result<f64> {
        let (start, next) = (Instant::now(), AtomicUsize::new(0));
        let ask = || {
            let mut client = self.connect()?;
            iter::from_fn(|| requests.get(next.fetch_add(1, Relaxed)))
                .try_for_each(|request| client.fetch(route, request).map(drop))
        };
        thread::scope(|scope| {
            let threads: Vec<_> = (0..connections).map(|_| scope.spawn(ask)).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("no client panics"))
        })?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Only Linux tells it this way.
    pub fn memory(&self) -> Option<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?;
        Some(ByteSize::kib(size.parse().ok()?).display().si().to_string())
    }
}

/// One connection, kept open.
pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn send(&mut self, route: &str, request: &Value) -> Result<()> {
        let body = request.to_string();
        let head = format!("POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n", body.len());
        Ok(self.0.get_mut().write_all((head + &body).as_bytes())?)
    }

    /// The body of the answer, which must be a success.
    pub fn fetch(&mut self, route: &str, request: &Value) -> Result<Vec<u8>> {
        self.send(route, request)?;
        let head = self.0.by_ref().lines().take_while(|line| !line.as_ref().is_ok_and(String::is_empty));
        let head = head.collect::<Result<Vec<_>, _>>()?;
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).context("no length")?;
        let mut body = vec![0; length.parse()?];
        self.0.read_exact(&mut body)?;
        ensure!(head[0].ends_with("200 OK"), "{request} was refused: {}", String::from_utf8_lossy(&body));
        Ok(body)
    }
}
