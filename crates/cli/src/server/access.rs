//! Who may use the server.
//!
//! Any web site can make a visitor's browser send requests to the visitor's own machine. Such a request has the site's
//! `Origin`, or, if the site has pointed its own name at this machine, the site's name as its `Host`. Both are refused.
//! On a network anyone can send any headers, so there every path also has to begin with a secret.

use std::io;
use std::net::{IpAddr, SocketAddr};

use constant_time_eq::constant_time_eq;
use hyper::StatusCode;
use hyper::header::{HOST, ORIGIN};
use hyper::http::request::Parts;
use hyper::http::uri::Authority;

use super::reply::Refusal;

pub struct Access {
    /// What the server listens on.
    bound: IpAddr,
    token: Option<String>,
}

impl Access {
    /// For this machine alone.
    pub fn local(bound: IpAddr) -> Access {
        Access { bound, token: None }
    }

    /// For whoever is told the address, which holds a [`secret`].
    pub fn with_token(bound: IpAddr) -> io::Result<Access> {
        Ok(Access { bound, token: Some(secret()?) })
    }

    /// The address of the page.
    pub fn address(&self, socket: SocketAddr) -> String {
        format!("http://{socket}/{}", self.token.as_ref().map_or(String::new(), |token| format!("{token}/")))
    }

    /// The path that the request names, without the token and the first slash.
    pub(super) fn admit<'a>(&self, head: &'a Parts) -> Result<&'a str, Refusal> {
        let refusal = |message| Refusal::new(StatusCode::FORBIDDEN, "forbidden", message);
        let mut hosts = head.headers.get_all(HOST).iter().map(|host| host.to_str().unwrap_or_default());
        let (Some(host), None) = (hosts.next().filter(|host| self.is_own(host)), hosts.next()) else {
            return Err(refusal("the Host header does not name this server; use the address that it printed"));
        };
        if head
            .headers
            .get_all(ORIGIN)
            .iter()
            .any(|origin| origin.as_bytes().strip_prefix(b"http://") != Some(host.as_bytes()))
        {
            return Err(refusal("requests from other web sites are refused"));
        }
        let path = head.uri.path().trim_start_matches('/');
        match (&self.token, path.split_once('/')) {
            (None, _) => Ok(path),
            (Some(token), Some((given, path))) if constant_time_eq(token.as_bytes(), given.as_bytes()) => Ok(path),
            _ => Err(refusal("the address lacks this server's token; use the whole address that it printed")),
        }
    }

    /// The port is left open, so that a forwarded one works. No site can take over a number as it can a name.
    fn is_own(&self, host: &str) -> bool {
        let Some(host) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        let is_bound = |ip: IpAddr| ip.is_loopback() || ip == self.bound || self.bound.is_unspecified();
        host.host().eq_ignore_ascii_case("localhost")
            || host.host().trim_matches(['[', ']']).parse().is_ok_and(is_bound)
    }
}

/// 128 random bits, in hexadecimal.
pub(super) fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_localhost_or_an_address_that_is_listened_on() {
        let own = |bound: &str, host| Access::local(bound.parse().unwrap()).is_own(host);
        for host in ["localhost", "LOCALHOST:80", "127.0.0.1:3333", "[::1]:3333"] {
            assert!(own("127.0.0.1", host), "{host}");
        }
        for host in ["", "cube.example", "localhost.example", "127.0.0.1.example:3333", "a@localhost", "192.0.2.7"] {
            assert!(!own("127.0.0.1", host), "{host}");
        }
        assert!(own("192.0.2.7", "192.0.2.7:3333") && !own("192.0.2.7", "192.0.2.8:3333"));
        assert!(own("0.0.0.0", "192.0.2.8:3333") && !own("0.0.0.0", "cube.example"));
    }
}
