//! `./dev bench [FOLDER] [PART [WORD...]]`, where a part is `crowd`, `waves`, `forks`, `scaling`, `raids`, `hover`, `matches`, `storage`, `rooms` or `planner`.
//! The part `field` is in `crates/longway_field/benches`.
//!
//! Each figure is a ratio to a baseline that is measured in the same run, on one thread.
//! `docs/performance.md` says what the folder of reference data holds.

mod crowd;
mod forks;
mod hover;
mod matches;
mod planner;
mod raids;
mod rooms;
mod scaling;
mod storage;
mod waves;

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use longway::units::TICKS_PER_SECOND;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// With one tick to a frame.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (folder, words) = arguments.split_first().ok_or("name the folder of reference data")?;
    let folder = Path::new(folder);
    match words.split_first().map(|(part, rest)| (part.as_str(), rest)) {
        None => crowd::run(&[])
            .and_then(|()| waves::run(&[]))
            .and_then(|()| forks::run())
            .and_then(|()| scaling::run(&[]))
            .and_then(|()| raids::run())
            .and_then(|()| hover::run())
            .and_then(|()| matches::run())
            .and_then(|()| storage::run())
            .and_then(|()| rooms::run(&[]))
            .and_then(|()| planner::run(folder, &[])),
        Some(("crowd", words)) => crowd::run(words),
        Some(("waves", words)) => waves::run(words),
        Some(("forks", _)) => forks::run(),
        Some(("scaling", words)) => scaling::run(words),
        Some(("raids", _)) => raids::run(),
        Some(("hover", _)) => hover::run(),
        Some(("matches", _)) => matches::run(),
        Some(("storage", _)) => storage::run(),
        Some(("rooms", words)) => rooms::run(words),
        Some(("planner", words)) => planner::run(folder, words),
        Some(_) => planner::run(folder, words),
    }
}

fn compare(what: &str, figure: Duration, baseline: Duration) {
    println!(
        "{what:<40}{:>7.2}x  ({figure:.2?} against {baseline:.2?})",
        figure.div_duration_f64(baseline)
    );
}

fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (std::hint::black_box(work()), start.elapsed())
}

/// The result and the median time of as many runs as fit in a second.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, Duration) {
    let (began, mut times) = (Instant::now(), Vec::new());
    loop {
        let (result, taken) = time(&mut work);
        times.push(taken);
        if began.elapsed() > Duration::from_secs(1) {
            return (result, quantile(&times, 0.5));
        }
    }
}

fn quantile(times: &[Duration], share: f64) -> Duration {
    let mut sorted = times.to_vec();
    sorted.sort();
    sorted[(times.len() as f64 * share).ceil() as usize - 1]
}

fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

/// Times the same series of steps three times, and keeps each step's quickest. That leaves out
/// the moments at which the machine was busy with something else.
fn steadied(mut series: impl FnMut() -> Vec<Duration>) -> Vec<Duration> {
    let quicker =
        |a: Vec<Duration>, b: Vec<Duration>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
    (0..3).map(|_| series()).reduce(quicker).unwrap_or_default()
}
