//! Cutting a picture into cells.

use super::border::{Extent, Sheet};
use super::cells::{Cutting, TINY};
use super::edges::Edges;
use super::lattice::Lattice;
use super::page::Frame;
use super::{Picture, line_maze};
use crate::level::MAX_SIDE;

pub(super) const NO_GRID: &str =
    "no grid of cells shows in the picture; if it is a map, give the size of a cell";

impl Cutting {
    /// If `side` is `None`, it is inferred. The error is a message for the user.
    pub fn new(picture: &Picture, side: Option<f32>) -> Result<Self, String> {
        if side.is_none() && picture.is_flat() {
            return Err("no grid of cells shows in the picture: it is all one colour".to_owned());
        }
        let frame = Frame::find(picture);
        let mut outlines = vec![picture.bounds()];
        if let Some(frame) = &frame {
            outlines.push(frame.bounds.clone());
            outlines.extend(frame.inner(picture));
        }
        let mut mazes = outlines.iter().filter_map(|bounds| line_maze::cut(picture, bounds));
        let has_side = |maze: &Self| side.is_none_or(|side| (maze.side / side - 1.0).abs() < 0.1);
        if let Some(maze) = mazes.find(has_side) {
            return Ok(maze);
        }

        let (sheet, extent) = locate(picture, frame.as_ref(), side).ok_or(NO_GRID)?;
        let Some(size) = Sheet::size_of(&extent) else {
            return Err(format!(
                "cells of {:.1} pixels make a map of {} x {}, and each side must be from 1 to {MAX_SIDE}",
                sheet.lattice.side,
                extent[0].len(),
                extent[1].len(),
            ));
        };
        let cells =
            || size.cells().map(|cell| [extent[0].start + cell.x, extent[1].start + cell.y]);
        let uneven = || cells().filter(|&cell| !sheet.has_even_corners(cell)).count();
        if side.is_none() && 3 * uneven() > size.count() {
            return Err(NO_GRID.to_owned());
        }
        let icons = cells().enumerate().filter_map(|(i, cell)| Some((i, sheet.icon(cell)?)));
        Ok(Self {
            side: sheet.lattice.side,
            size,
            colours: sheet.colours(&extent),
            icons: icons.collect(),
        })
    }
}

/// The picture's lattice, and which of its cells are the map.
fn locate<'a>(
    picture: &'a Picture,
    frame: Option<&Frame>,
    side: Option<f32>,
) -> Option<(Sheet<'a>, Extent)> {
    if let Some(frame) = frame.filter(|frame| frame.has_captions) {
        // Lettering has edges too, so the lattice is fitted without it.
        let bounds = picture.grown(&frame.bounds, 2);
        if let Some(mut lattice) = find_lattice(&picture.cropped(&bounds), side) {
            lattice.origin = [0, 1].map(|axis| lattice.origin[axis] + bounds[axis].start as f32);
            let sheet = Sheet { picture, lattice };
            if let Some(extent) = frame.map(&sheet) {
                return Some((sheet, extent));
            }
        }
    }
    let sheet = Sheet { picture, lattice: find_lattice(picture, side)? };
    let framed = frame.filter(|frame| !frame.has_captions).and_then(|frame| frame.map(&sheet));
    let extent = framed.unwrap_or_else(|| sheet.crop());
    Some((sheet, extent))
}

fn find_lattice(picture: &Picture, side: Option<f32>) -> Option<Lattice> {
    let blocks = || Lattice::of_blocks(picture);
    match side {
        Some(side) if side < 2.0 => Some(Lattice { side, ..Lattice::PIXELS }),
        Some(side) => Some(Edges::of(picture).place(side)),
        None if picture.size.iter().any(|&length| length < TINY) => {
            blocks().or_else(|| Lattice::infer(picture))
        }
        None => Lattice::infer(picture).or_else(blocks),
    }
}
