//! Answers and refusals, and the headers that they all carry.

use http_body_util::{Either, Full};
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Method, StatusCode};
use quarterturn::record::Problem;
use quarterturn::{PictureError, SolveError};
use serde_json::Value;

use super::stream::Lines;

pub type Object = serde_json::Map<String, Value>;
pub type Response = hyper::Response<Either<Full<Bytes>, Lines>>;
pub type Outcome = Result<Reply, Refusal>;

/// The page runs its own scripts only, talks to this server only, and cannot be framed.
pub const POLICY: &str = "default-src 'none'; script-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; \
                          connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub enum Reply {
    Json(Object),
    /// A media type, and bytes.
    File(&'static str, Bytes),
}

impl Reply {
    /// The reply that is this JSON object.
    pub fn of(object: Value) -> Reply {
        let Value::Object(object) = object else { unreachable!("every answer is an object") };
        Reply::Json(object)
    }

    pub fn into_response(self) -> Response {
        let (media_type, bytes) = match self {
            Reply::Json(object) => ("application/json", line(&object)),
            Reply::File(media_type, bytes) => (media_type, bytes),
        };
        response(media_type, Either::Left(Full::new(bytes)))
    }
}

pub fn line(object: &Object) -> Bytes {
    let mut bytes = serde_json::to_vec(object).expect("the keys are strings");
    bytes.push(b'\n');
    bytes.into()
}

pub fn response(media_type: &'static str, body: Either<Full<Bytes>, Lines>) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

/// Adds the headers that the response has no value of its own for.
pub fn secured(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A link to another site must not bring the token along.
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// The answer to any other method than the `allowed` one.
pub fn only(allowed: &Method) -> Response {
    let message = format!("this address takes {allowed} requests");
    let mut response = Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "method-not-allowed", message).into_response();
    response.headers_mut().insert(header::ALLOW, allowed.as_str().parse().expect("a method is a word"));
    response
}

/// A status, and an object with the field `error`.
pub struct Refusal {
    pub status: StatusCode,
    pub object: Box<Object>,
}

impl Refusal {
    pub fn new(status: StatusCode, code: &'static str, message: impl ToString) -> Refusal {
        let error = ("error".to_owned(), Problem::new(code, message).to_json());
        Refusal { status, object: Box::new(Object::from_iter([error])) }
    }

    pub fn bad_request(message: impl ToString) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, "bad-request", message)
    }

    pub fn too_large(message: impl ToString) -> Refusal {
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "input-too-large", message)
    }

    pub fn unavailable(message: impl ToString) -> Refusal {
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", message)
    }

    pub fn busy() -> Refusal {
        Refusal::unavailable("this server is too busy; try again")
    }

    /// For a well-formed request that has no answer. `object` has the `error`.
    pub fn unanswerable(object: Object) -> Refusal {
        let is_too_large = object["error"]["code"] == "input-too-large";
        let status = if is_too_large { StatusCode::PAYLOAD_TOO_LARGE } else { StatusCode::UNPROCESSABLE_ENTITY };
        Refusal { status, object: Box::new(object) }
    }

    /// The same, with nothing beside the `error`.
    pub fn problem(problem: Problem) -> Refusal {
        Refusal::unanswerable(Object::from_iter([("error".to_owned(), problem.to_json())]))
    }

    pub fn into_response(self) -> Response {
        let mut response = Reply::Json(*self.object).into_response();
        *response.status_mut() = self.status;
        if matches!(self.status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(5));
        }
        response
    }
}

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Refusal {
        match error {
            SolveError::Options(_) => Refusal::bad_request(error),
            // A client that has left hears nothing, so only the server's own limit can have cancelled this.
            SolveError::Cancelled => {
                Refusal::problem(Problem::new("limit-reached", "gave up at this server's time limit"))
            }
            SolveError::MemoryTooSmall { .. } | SolveError::System(_) => Refusal::unavailable(error),
            _ => Refusal::problem(Problem::from(&error)),
        }
    }
}

impl From<PictureError> for Refusal {
    fn from(error: PictureError) -> Refusal {
        match error {
            PictureError::Solve(error) => error.into(),
            _ => Refusal::too_large(error),
        }
    }
}
