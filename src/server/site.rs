//! Serving the site's files, and no others.

use std::path::{Component, Path, PathBuf};

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tower_http::services::ServeFile;

const NO_SITE: &str = "This Longway server has rooms, but no copy of the game for browsers.\n\n\
    To join a room, paste its link under Play together in the installed game, or run: longway play LINK\n\
    To serve the game too, build it with `./dev web build`, and start the server with --site web/dist\n";

/// The site that a server uses if it is told of none: `site` beside the program, or else the one that
/// `./dev web build` has made under the current folder.
pub fn find_site() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name("site"));
    let is_site = |folder: &PathBuf| {
        ["index.html", "sockets.js"].iter().all(|name| folder.join(name).is_file())
    };
    beside.into_iter().chain([PathBuf::from("web/dist")]).find(is_site)
}

pub(super) async fn serve(folder: Option<&Path>, path: &str, request: Request) -> Response {
    let Some(folder) = folder else {
        let status = if path.is_empty() { StatusCode::OK } else { StatusCode::NOT_FOUND };
        return (status, NO_SITE).into_response();
    };
    let Some(file) = locate(folder, path).await else {
        return (StatusCode::NOT_FOUND, "There is no such file.\n").into_response();
    };
    let mut response = match ServeFile::new(file).try_call(request).await {
        Ok(response) => response.into_response(),
        Err(_) => {
            return (StatusCode::INTERNAL_SERVER_ERROR, "The file cannot be read.\n")
                .into_response();
        }
    };
    // A browser then asks whether a file has changed, so it never mixes two versions of the game.
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// The file at `path`, if it really lies in `folder`, with every link followed.
async fn locate(folder: &Path, path: &str) -> Option<PathBuf> {
    let path = Path::new(if path.is_empty() { "index.html" } else { path });
    if !path.components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let folder = tokio::fs::canonicalize(folder).await.ok()?;
    let file = tokio::fs::canonicalize(folder.join(path)).await.ok()?;
    let is_file = tokio::fs::metadata(&file).await.ok()?.is_file();
    (is_file && file.starts_with(&folder)).then_some(file)
}
