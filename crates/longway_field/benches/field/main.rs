//! `./dev bench [FOLDER] field [PART [MAP]]`, where a part is `repair`, `goals`, `steering`, `crowd` or `tour`.
//!
//! Each figure is a ratio to a baseline that is measured in the same run, on one thread. The maps are the folder's
//! `.map` files, and three that are generated.

mod any_angle;
mod crowd;
mod goals;
mod maps;
mod repair;
mod steering;
mod tour;

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;

use self::maps::Map;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

type Part = (&'static str, fn(&[Map]));

const PARTS: [Part; 5] = [
    ("repair", repair::run),
    ("goals", goals::run),
    ("steering", steering::run),
    ("crowd", crowd::run),
    ("tour", tour::run),
];

fn main() -> Result<(), Box<dyn Error>> {
    // Once glibc has freed a block this large, it keeps smaller ones. A rebuild would otherwise pay for fresh pages
    // in some runs, and make repair look better than it is.
    drop(black_box(Vec::<u8>::with_capacity(30 << 20)));
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let folder: String = arguments.next().ok_or("name the folder of maps")?;
    let (part, word): (Option<String>, String) =
        (arguments.next(), arguments.next().unwrap_or_default());
    let mut maps: Vec<Map> = maps::all(folder.as_ref())?;
    maps.retain(|map| map.name.contains(&word));
    let chosen = Vec::from_iter(
        PARTS.iter().filter(|(name, _)| part.as_ref().is_none_or(|part| part == name)),
    );
    if chosen.is_empty() || maps.is_empty() {
        return Err("there is no such part or map".into());
    }
    for (_, run) in chosen {
        run(&maps);
        println!();
    }
    Ok(())
}

fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// The result and the median time of as many runs as fit in a third of a second.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, Duration) {
    let (began, mut times): (Instant, Vec<Duration>) = (Instant::now(), Vec::new());
    loop {
        let (result, taken) = time(&mut work);
        times.push(taken);
        if began.elapsed() > Duration::from_millis(333) {
            times.sort();
            return (result, times[times.len() / 2]);
        }
    }
}

fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

fn worst(times: &[Duration]) -> Duration {
    times.iter().copied().max().unwrap_or_default()
}

/// Times the same series of steps three times, and keeps each step's quickest. That leaves out
/// the moments at which the machine was busy with something else.
fn steadied(mut series: impl FnMut() -> Vec<Duration>) -> Vec<Duration> {
    let quicker =
        |a: Vec<Duration>, b: Vec<Duration>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
    (0..3).map(|_| series()).reduce(quicker).unwrap_or_default()
}
