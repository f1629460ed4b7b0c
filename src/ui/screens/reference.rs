//! Every tower and creep, with its figures.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::page;
use crate::level::{CreepRules, TowerRules};
use crate::source::capitalised;
use crate::ui::action::{Go, Page};
use crate::ui::hud::summary;
use crate::ui::layout::{columns, cut_bottom, cut_left, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::units::UNIT_MASS;
use crate::view::palette::{CREEP, FLOOR, GOLD, LINE, QUIET, TEXT, rgb};
use crate::weapons::Hits;

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts, shown: Page) {
    let (header, body) = page(sheet, vec2(1120.0, 680.0), "Reference");
    let tabs = [("towers", Page::Towers), ("creeps", Page::Creeps)];
    for (rect, (name, page)) in
        columns(header.with_max_x(header.left() + 230.0), tabs.len(), 6.0).zip(tabs)
    {
        sheet.text_button(
            name,
            rect,
            &capitalised(name),
            Style::lit_if(page == shown),
            Go::Reference(page),
        );
    }
    let rules = facts.active.game().rules();
    // One boss stands for them all.
    let creeps = Vec::from_iter(rules.creeps.iter().take(rules.creeps.len() / 2 + 1));
    let count = if shown == Page::Towers { rules.towers.len() } else { creeps.len() };
    let across = if body.width() > 860.0 { 2 } else { 1 };
    sheet.rows(tabs[shown as usize].0, body, (count.div_ceil(across), 96.0), |sheet, row, line| {
        for (i, rect) in (row * across..count).zip(columns(line, across, 6.0)) {
            sheet.frame(rect, 8.0, FLOOR, LINE);
            let mut inside = rect.shrink2(vec2(10.0, 7.0));
            let picture = cut_left(&mut inside, 56.0, 12.0).center();
            if shown == Page::Towers {
                sheet.tower(&rules.towers[i], picture, 56.0, Color32::WHITE);
                tower(sheet, inside, &rules.towers[i]);
            } else {
                sheet.creep(creeps[i], picture, 56.0 * creeps[i].size.min(1.2), Color32::WHITE);
                creep(sheet, inside, creeps[i]);
            }
        }
    });
}

fn tower(sheet: &mut Sheet, rect: Rect, rules: &TowerRules) {
    let upgrades = rules.levels.iter().skip(1);
    let price = format!(
        "{}{} gold",
        rules.cost,
        String::from_iter(upgrades.map(|level| format!(" + {}", level.upgrade)))
    );
    let reach = match rules.hits() {
        Some(Hits::Ground) => "Ground · ",
        Some(Hits::Air) => "Air · ",
        Some(Hits::Both) => "Ground and air · ",
        None => "",
    };
    entry(
        sheet,
        rect,
        (&rules.name, rgb(rules.colour)),
        &price,
        &rules.about,
        &format!("{reach}{}", summary(rules)),
    );
}

fn creep(sheet: &mut Sheet, rect: Rect, rules: &CreepRules) {
    let armour =
        if rules.armour > 0 { format!(" · Armour {}", rules.armour) } else { String::new() };
    let (speed, mass) = (rules.speed.cells_per_second(), rules.mass as f32 / UNIT_MASS as f32);
    let figures = format!(
        "Health {} · Speed {speed:.1} · Mass {mass}{armour} · Costs {} ♥ if it gets out",
        rules.health, rules.lives
    );
    let about = if rules.is_boss() {
        "Any kind can come as a boss: huge, heavy and crowned."
    } else {
        &rules.about
    };
    entry(
        sheet,
        rect,
        (&rules.name, CREEP),
        &format!("pays {} gold", rules.bounty),
        about,
        &figures,
    );
}

fn entry(
    sheet: &mut Sheet,
    mut rect: Rect,
    (name, colour): (&str, Color32),
    gold: &str,
    about: &str,
    figures: &str,
) {
    let title = cut_top(&mut rect, 19.0, 0.0);
    sheet.text(title.left_center(), Align2::LEFT_CENTER, capitalised(name), bold(15.0), colour);
    sheet.text(title.right_center(), Align2::RIGHT_CENTER, gold, bold(12.0), GOLD);
    sheet.fitted(
        cut_bottom(&mut rect, 28.0, 0.0),
        Align2::LEFT_CENTER,
        figures,
        plain(11.0),
        QUIET,
    );
    sheet.fitted(rect, Align2::LEFT_CENTER, about, plain(12.5), TEXT);
}
