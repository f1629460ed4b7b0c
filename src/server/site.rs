//! Serving the site's files, and no others.

use std::io;
use std::path::{Component, Path, PathBuf};

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use tower_http::services::ServeFile;
use xxhash_rust::xxh3::xxh3_64;

const NO_SITE: &str = "This Longway server has rooms, but no copy of the game for browsers.\n\n\
    To join a room, paste its link under Play together in the installed game, or run: longway play LINK\n\
    To serve the game too, build it with `./dev web build`, and start the server with --site web/dist\n";

/// The site that a server uses if it is told of none: `site` beside the program, or else the one that
/// `./dev web build` has made under the current folder.
pub fn find_site() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name("site"));
    let is_site = |folder: &PathBuf| {
        ["index.html", "service-worker.js"].iter().all(|name| folder.join(name).is_file())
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
    let answer = if file.ends_with("index.html") {
        page(&file, request.headers()).await
    } else {
        ServeFile::new(file).try_call(request).await.map(IntoResponse::into_response)
    };
    let Ok(mut response) = answer else {
        return (StatusCode::INTERNAL_SERVER_ERROR, "The file cannot be read.\n").into_response();
    };
    // The files in `game/` have a hash of their contents in their names. For the others, a browser asks whether they have changed.
    let caching =
        if path.starts_with("game/") { "max-age=31536000, immutable" } else { "no-cache" };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// The page, with the whole address of its picture. Most programs that preview a link take no other kind.
async fn page(file: &Path, request: &HeaderMap) -> io::Result<Response> {
    let mut page = tokio::fs::read_to_string(file).await?;
    let field = |name: &str| request.get(name).and_then(|value| value.to_str().ok());
    if let Some(host) = field("host") {
        let scheme = if field("x-forwarded-proto") == Some("https") { "https" } else { "http" };
        let host = html_escape::encode_double_quoted_attribute(host);
        page = page.replace(
            r#"content="preview.jpg""#,
            &format!(r#"content="{scheme}://{host}/preview.jpg""#),
        );
    }
    let tag = format!("\"{:016x}\"", xxh3_64(page.as_bytes()));
    Ok(if field("if-none-match") == Some(&tag) {
        (StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response()
    } else {
        ([(header::ETAG, tag)], Html(page)).into_response()
    })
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
