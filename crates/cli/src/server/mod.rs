//! The web page and the HTTP API.
//!
//! A request passes `access`, and then names a file of the page (`assets`) or a row of `routes`. Those rows and their
//! `fields` are also what `openapi` describes. `body` receives the request, `request` reads its fields, `jobs` runs its
//! handler (`handlers`, `scanning`) off this thread, and `reply` or `stream` carries the answer. One thread serves all
//! connections, and does no work that could take long.

mod access;
mod assets;
mod body;
mod fields;
mod handlers;
mod jobs;
mod lists;
mod openapi;
mod reply;
mod request;
mod routes;
mod scanning;
mod stream;

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use quarterturn::Engine;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, oneshot};

pub use self::access::Access;
use self::body::Bodies;
use self::jobs::{Job, Jobs};
use self::reply::{Refusal, Response};
use self::request::Request;
use self::routes::ROUTES;

/// Further connections wait in the system's queue.
const MAX_CONNECTIONS: usize = 512;

/// A client has this long to send a request's head, and as long again for its body. Idle connections end after it.
const PATIENCE: Duration = Duration::from_secs(30);

/// A request that has waited this long for a thread, or for room for its body, is refused.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

struct Server {
    access: Access,
    bodies: Bodies,
    jobs: Arc<Jobs>,
}

/// Serves until `stop` comes, and then cancels the work under way and waits for it.
pub fn run(
    listener: std::net::TcpListener,
    access: Access,
    engine: Engine,
    max_time: Duration,
    stop: oneshot::Receiver<()>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let server = Arc::new(Server { access, bodies: Bodies::new(), jobs: Arc::new(Jobs::new(engine, max_time)) });
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        tokio::spawn(accept(TcpListener::from_std(listener)?, server));
        let _ = stop.await;
        Ok(())
    })
}

async fn accept(listener: TcpListener, server: Arc<Server>) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((socket, _)) = listener.accept().await else {
            // Out of file descriptors, most likely. Some come free as other connections end.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        // Otherwise a line of a stream would wait for the acknowledgement of the one before.
        let _ = socket.set_nodelay(true);
        let server = Arc::clone(&server);
        tokio::spawn(async move {
            let respond = service_fn(|request| async {
                let response = server.answer(request).await.unwrap_or_else(Refusal::into_response);
                Ok::<_, Infallible>(reply::secured(response))
            });
            // When the client leaves, this drops the answer that is being made, which cancels its job.
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
            let _ = http.serve_connection(TokioIo::new(socket), respond).await;
            drop(place);
        });
    }
}

impl Server {
    async fn answer(&self, request: hyper::Request<Incoming>) -> Result<Response, Refusal> {
        let (head, body) = request.into_parts();
        let path = self.access.admit(&head)?;
        let route = ROUTES.iter().find(|route| path.strip_prefix("api/") == Some(route.name));
        let allowed = route.map_or(Method::GET, |route| route.method());
        let asked = if head.method == Method::HEAD { &Method::GET } else { &head.method };
        let asset = route.is_none().then(|| assets::find(path)).flatten();
        if route.is_none() && asset.is_none() {
            let message = "there is nothing at this address; api/openapi.json lists the routes";
            return Err(Refusal::new(StatusCode::NOT_FOUND, "not-found", message));
        } else if asked != allowed {
            return Ok(reply::only(&allowed));
        }
        let Some(route) = route else { return asset.expect("it was found") };
        let request = Request::read(route, self.bodies.receive(body, route.max_bytes).await?)?;
        let (streams, job) = (request.flag("stream")?, Job::new(route, request));
        if streams {
            stream::respond(Arc::clone(&self.jobs), job).await
        } else {
            Ok(self.jobs.run(job, None).await?.into_response())
        }
    }
}
