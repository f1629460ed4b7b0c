//! What the build preview costs a frame on a great map.

use longway::grid::Cell;
use longway::level::{Level, Rules};
use longway::session::{RoutePreview, Site};
use longway::sim::Simulation;
use longway::source::Source;

use crate::{FRAME, Result, compare, mean, quantile, steadied, time};

const SIDE: usize = 1024;

/// The pointer runs along the route, and is on a new cell in every frame. The route goes through sixteen
/// doorways, and a tower in one would change the way for all the map behind it.
pub fn run() -> Result<()> {
    let mut map = vec![(".".repeat(40) + "#" + &".".repeat(23)).repeat(SIDE / 64); SIDE];
    (map[0], map[SIDE / 2 + 1]) = (".".repeat(SIDE), ".".repeat(SIDE));
    map[SIDE / 2] = format!("S{}E", ".".repeat(SIDE - 2));
    let waves = r#"[(groups: [(creep: "walker", count: 1)])]"#;
    let text = format!("(format: 1, name: \"Halls\", gold: 100, map: {map:?}, waves: {waves})");
    let rules = Rules::standard();
    let gun = rules.tower_named("gun").ok_or("the rules have no gun")?;
    let level = Level::read(&Source::new("the halls", text))?;
    let game = Simulation::new(level.into(), 0);
    let frames = steadied(|| {
        let mut route_preview = RoutePreview::new(&game);
        let site = |x: i32| Site::new(gun, Cell::new(x, SIDE as i32 / 2), &rules);
        (10..1010).map(|x| time(|| route_preview.update(&game, &[site(x)])).1).collect()
    });
    compare("hovering on 1024x1024, against a frame", mean(&frames), FRAME);
    compare("  at worst", quantile(&frames, 1.0), FRAME);
    println!();
    Ok(())
}
