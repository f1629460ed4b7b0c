//! Taking connections, and routing their requests.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, Request, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde::Deserialize;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep, timeout};
use tower_http::add_extension::AddExtension;

use super::admission::Ticket;
use super::shared::Shared;
use super::{relay, site};
use crate::room::limits::MESSAGE_BYTES;
use crate::room::protocol::VERSION;

/// How long a connection may wait before a request, and how long one that is not in a room may last.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_VISIT_TIME: Duration = Duration::from_secs(1800);
/// How long stopping waits for the last goodbyes to leave.
const STOP_TIMEOUT: Duration = Duration::from_secs(1);
/// Messages are small, and the library's own buffers would be most of a connection's memory.
const READ_BUFFER_BYTES: usize = 2048;

pub(super) async fn serve(listener: TcpListener, shared: Arc<Shared>) {
    let router = Router::new()
        .route("/health", get(health))
        .route("/rooms/{code}", get(enter_room))
        .route("/", get(|state, ticket, request| file(state, ticket, Path(String::new()), request)))
        .route("/{*path}", get(file))
        .with_state(shared.clone());
    let mut is_stopping = shared.is_stopping.clone();
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = is_stopping.changed() => break,
        };
        match accepted {
            Ok((stream, peer)) => {
                if let Some(ticket) = shared.admission.admit(peer.ip()) {
                    tokio::spawn(answer(stream, ticket, router.clone()));
                }
            }
            Err(error) => {
                (shared.config.log)(&format!("error: cannot take a connection: {error}"));
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    let deadline = Instant::now() + STOP_TIMEOUT;
    while shared.directory.count() > 0 && Instant::now() < deadline {
        sleep(Duration::from_millis(10)).await;
    }
    // The rooms have handed their goodbyes to the connections, which need a turn to send them.
    sleep(Duration::from_millis(20)).await;
}

async fn answer(stream: TcpStream, ticket: Ticket, router: Router) {
    stream.set_nodelay(true).ok();
    let service = TowerToHyperService::new(AddExtension::new(router, Arc::new(ticket)));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT).max_buf_size(1 << 16);
    let visit = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    // A visitor who goes away or talks nonsense is no fault of the server's.
    timeout(MAX_VISIT_TIME, visit).await.ok();
}

async fn health(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let (rooms, connections) = (shared.directory.count(), shared.admission.count());
    Json(
        serde_json::json!({"ok": true, "version": VERSION, "rooms": rooms, "connections": connections}),
    )
}

#[derive(Deserialize)]
struct RoomQuery {
    version: u32,
}

async fn enter_room(
    State(shared): State<Arc<Shared>>,
    Extension(ticket): Extension<Arc<Ticket>>,
    Path(code): Path<String>,
    Query(query): Query<RoomQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade
        .max_message_size(MESSAGE_BYTES)
        .max_frame_size(MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .on_upgrade(move |socket| relay::run(socket, ticket, code, query.version, shared))
}

async fn file(
    State(shared): State<Arc<Shared>>,
    Extension(ticket): Extension<Arc<Ticket>>,
    Path(path): Path<String>,
    request: Request,
) -> Response {
    match &ticket.refusal {
        Some(refusal) => (StatusCode::SERVICE_UNAVAILABLE, refusal.clone()).into_response(),
        None => site::serve(shared.config.site.as_deref(), &path, request).await,
    }
}
