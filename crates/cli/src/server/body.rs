//! Receives the bodies of requests, within limits on their size, their time and their memory together.

use std::sync::Arc;

use http_body_util::BodyExt;
use hyper::StatusCode;
use hyper::body::Incoming;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::reply::Refusal;
use super::{LONGEST_WAIT, PATIENCE};

/// A longer body is large. Few are taken at once, since reading one, or the photo in it, takes many times its size.
const SMALL_BYTES: usize = 64 << 10;
const LARGE_AT_ONCE: usize = 4;

pub struct Bodies {
    large: Arc<Semaphore>,
}

pub struct Body {
    pub bytes: Vec<u8>,
    /// A large body's place, to be kept for as long as anything made from it.
    pub place: Option<OwnedSemaphorePermit>,
}

impl Bodies {
    pub fn new() -> Bodies {
        Bodies { large: Arc::new(Semaphore::new(LARGE_AT_ONCE)) }
    }

    /// A body that is refused is still read to its end, since a client that is cut off while sending misses the answer.
    pub async fn receive(&self, mut incoming: Incoming, limit: usize) -> Result<Body, Refusal> {
        let mut kept = Ok(Body { bytes: Vec::new(), place: None });
        let receive = async {
            while let Some(frame) = incoming.frame().await {
                let data = frame?.into_data().unwrap_or_default();
                if let Ok(body) = &mut kept
                    && let Err(refusal) = self.extend(body, &data, limit).await
                {
                    kept = Err(refusal);
                }
            }
            Ok::<(), hyper::Error>(())
        };
        let received = timeout(PATIENCE, receive).await;
        let body = kept?;
        let late = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "bad-request", "the body did not arrive in time");
        received.map_err(late)?.map_err(Refusal::bad_request)?;
        Ok(body)
    }

    async fn extend(&self, body: &mut Body, data: &[u8], limit: usize) -> Result<(), Refusal> {
        let length = body.bytes.len() + data.len();
        if length > limit {
            return Err(Refusal::too_large(format!("the body is longer than {limit} bytes")));
        } else if length > SMALL_BYTES && body.place.is_none() {
            let place = timeout(LONGEST_WAIT, Arc::clone(&self.large).acquire_owned()).await;
            body.place = Some(place.map_err(|_| Refusal::busy())?.expect("it is never closed"));
        }
        body.bytes.extend_from_slice(data);
        Ok(())
    }
}
