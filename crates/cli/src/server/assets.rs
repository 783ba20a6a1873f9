//! The files of the page, which are part of the program.

use hyper::body::Bytes;
use hyper::header::CONTENT_SECURITY_POLICY;
use include_dir::{Dir, include_dir};

use super::access;
use super::reply::{self, Refusal, Reply, Response};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

pub fn find(path: &str) -> Option<Result<Response, Refusal>> {
    if path.is_empty() || path == "index.html" {
        return Some(page());
    }
    let (media_type, bytes) = (media_type(path.rsplit_once('.')?.1)?, WEB.get_file(path)?.contents());
    Some(Ok(Reply::File(media_type, Bytes::from_static(bytes)).into_response()))
}

/// The page with its styles in it, so that it is painted with no further request. A nonce admits those and no others.
fn page() -> Result<Response, Refusal> {
    let nonce = access::secret().map_err(Refusal::unavailable)?;
    let html = WEB.get_file("index.html").and_then(|file| file.contents_utf8()).expect("it is embedded");
    let html = html.replacen("<style>", &format!(r#"<style nonce="{nonce}">{}"#, styles()), 1);
    let mut response = Reply::File(media_type("html").expect("it is listed"), html.into()).into_response();
    let policy = format!("{}; style-src 'nonce-{nonce}'", reply::POLICY);
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, policy.parse().expect("it is plain text"));
    Ok(response)
}

/// Every style sheet, in the order of their names.
fn styles() -> String {
    let files = WEB.get_dir("css").expect("it is embedded").files();
    let mut sheets: Vec<_> =
        files.filter(|file| file.path().extension().is_some_and(|ending| ending == "css")).collect();
    sheets.sort_by_key(|sheet| sheet.path());
    sheets.iter().map(|sheet| sheet.contents_utf8().expect("it is text")).collect()
}

pub fn media_type(ending: &str) -> Option<&'static str> {
    Some(match ending {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "gif" => "image/gif",
        _ => return None,
    })
}
