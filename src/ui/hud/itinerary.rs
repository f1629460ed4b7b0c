//! The featured raider's stops, with the time until it gets to each.

use bevy_egui::egui::{Align2, Color32, Rect};

use crate::session::featured;
use crate::sim::{Owner, Proof};
use crate::ui::layout::{cut_bottom, cut_left, cut_right, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::{bold, plain};
use crate::view::palette::{ALLOWED, AMBER, LINE, QUIET, RAIDER, TEXT};
use crate::view::picture_of;

const HEADING: f32 = 26.0;
const ROW: f32 = 18.0;

#[derive(Default)]
struct Row<'a> {
    number: String,
    picture: &'a str,
    words: &'a str,
    time: String,
}

/// Takes the foot of `side`. Returns false if there is no tour to list, or no room.
pub(super) fn draw(sheet: &mut Sheet, side: &mut Rect, facts: &Facts) -> bool {
    let game = facts.active.game();
    let Some(((owner, plan), script)) = featured(game).zip(game.level().script.as_ref()) else {
        return false;
    };
    let detour = facts.active.route_preview.detour();
    let (plan, route) = detour.map_or((plan, &plan.route), |detour| (&detour.plan, &detour.route));
    let creep = &game.rules()[plan.kind];
    let under_way = plan.cost() - plan.route.cost();
    let time = |cost: u64| clock(creep.speed.seconds_for(under_way + cost));

    let row = |number: String, objective: usize, time: String| {
        let objective = &script.objectives[objective];
        Row { number, picture: picture_of(objective.look), words: &objective.name, time }
    };
    let now = plan.working.map(|objective| row(String::new(), objective, "now".to_owned()));
    let stops = (1..).zip(route.stops()).map(|(number, stop): (u32, _)| {
        row(number.to_string(), stop.objective, time(stop.arrival))
    });
    let mut rows: Vec<Row> = now.into_iter().chain(stops).collect();

    // On a phone the list displaces the words about the level, but not a tower's figures.
    let keep = if facts.hand.tool.is_some() { 190.0 } else { sheet.layout.pick(150.0, 0.0) };
    let room = ((side.height() - keep - HEADING) / ROW) as usize;
    if room < 3 {
        return false;
    }
    let more = format!("and {} more", (rows.len() + 2).saturating_sub(room));
    if rows.len() >= room {
        rows.truncate(room - 2);
        rows.push(Row { words: &more, ..Row::default() });
    }
    let leave = plan
        .energy
        .map_or("leave".to_owned(), |energy| format!("leave, {} of {energy} jumps", route.jumps()));
    rows.push(Row { picture: "target", words: &leave, time: time(route.cost()), ..Row::default() });

    let mut rect = cut_bottom(side, HEADING + ROW * rows.len() as f32, 6.0);
    if keep == 0.0 {
        side.max.y = side.top();
    }
    sheet.ui.painter().hline(rect.x_range(), rect.top(), (1.0, LINE));
    let mut heading = cut_top(&mut rect, HEADING, 0.0);
    let (status, colour) = match plan.proof() {
        _ if detour.is_some() => ("if you build this", TEXT),
        Proof::Shortest => ("proved shortest", ALLOWED),
        Proof::Pending => ("still planning", AMBER),
        Proof::Abandoned => ("best found", QUIET),
    };
    let status =
        sheet.text(heading.right_center(), Align2::RIGHT_CENTER, status, plain(11.0), colour);
    cut_right(&mut heading, status.width(), 4.0);
    let title = if matches!(owner, Owner::Party(_)) {
        format!("next {}", creep.name)
    } else {
        creep.name.clone()
    };
    sheet.fitted(heading, Align2::LEFT_CENTER, &title.to_uppercase(), bold(11.0), RAIDER);

    for Row { number, picture, words, time } in rows {
        let mut line = cut_top(&mut rect, ROW, 0.0);
        sheet.text(
            cut_left(&mut line, 17.0, 3.0).right_center(),
            Align2::RIGHT_CENTER,
            number,
            bold(11.0),
            RAIDER,
        );
        sheet.picture(picture, cut_left(&mut line, 16.0, 4.0).center(), 16.0, Color32::WHITE);
        let time = sheet.text(line.right_center(), Align2::RIGHT_CENTER, time, plain(11.0), QUIET);
        cut_right(&mut line, time.width(), 4.0);
        sheet.fitted(
            line,
            Align2::LEFT_CENTER,
            words,
            plain(sheet.layout.pick(12.0, 10.5)),
            if picture.is_empty() { QUIET } else { TEXT },
        );
    }
    true
}

/// "1:05"
fn clock(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
