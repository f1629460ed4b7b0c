//! Reduces the SVG pictures to outlines, which take far less room than pixels would.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{FillRule, Group, Node, Opacity, Options, Paint, Resolvers, Tree};

use crate::{Result, outline_format as format, stems};

/// Writes `pictures.bin`, which holds the outlines, and `pictures.rs`, which lists their names in order.
pub fn trace(art: &Path, out: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed={}", art.display());
    let mut files: BTreeMap<String, PathBuf> = BTreeMap::new();
    for entry in fs::read_dir(art)? {
        let folder = entry?.path();
        if !folder.is_dir() {
            continue;
        }
        for name in stems(&folder, "svg")? {
            let file = folder.join(format!("{name}.svg"));
            if let Some(twin) = files.insert(name, file) {
                return Err(format!("{}: another picture has this name", twin.display()).into());
            }
        }
    }
    let mut bytes = Vec::new();
    for file in files.values() {
        let numbers = outlines(file).map_err(|error| format!("{}: {error}", file.display()))?;
        bytes.extend(numbers.into_iter().flat_map(i16::to_le_bytes));
    }
    fs::write(out.join("pictures.bin"), bytes)?;
    Ok(fs::write(out.join("pictures.rs"), format!("&{:?}", Vec::from_iter(files.keys())))?)
}

fn outlines(file: &Path) -> Result<Vec<i16>> {
    let tree = Tree::from_data(&fs::read(file)?, &Options::default(), &Resolvers::default())?;
    let scale = format::PARTS / tree.size().width();
    let mut tracer = Tracer { numbers: Vec::new(), pen: [0, 0], scale };
    tracer.group(tree.root())?;
    tracer.numbers.push(format::END_OF_PICTURE);
    Ok(tracer.numbers)
}

struct Tracer {
    numbers: Vec<i16>,
    /// The latest point.
    pen: [i16; 2],
    scale: f32,
}

impl Tracer {
    fn group(&mut self, group: &Group) -> Result<()> {
        if group.should_isolate() {
            return Err("filters, masks, clips and `opacity` cannot be drawn".into());
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner)?,
                Node::Path(path) => self.path(path)?,
                Node::Image(_) | Node::Text(_) => return Err("only shapes can be drawn".into()),
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &usvg::Path) -> Result<()> {
        let transform = path.abs_transform().post_scale(self.scale, self.scale);
        let placed = path.data().clone().transform(transform).ok_or("a shape has no size")?;
        self.numbers.push(format::NEW_PATH);
        for segment in placed.segments() {
            match segment {
                PathSegment::MoveTo(to) => self.segment(format::MOVE, &[to]),
                PathSegment::LineTo(to) => self.line(to),
                PathSegment::QuadTo(via, to) => self.segment(format::QUADRATIC, &[via, to]),
                PathSegment::CubicTo(a, b, to) => self.segment(format::CUBIC, &[a, b, to]),
                PathSegment::Close => self.segment(format::CLOSE, &[]),
            }
        }
        if let Some(fill) = path.fill() {
            self.paint(format::FILL, fill.paint(), fill.opacity())?;
            self.numbers.push((fill.rule() == FillRule::EvenOdd).into());
        }
        if let Some(stroke) = path.stroke() {
            if stroke.dasharray().is_some() {
                return Err("dashes cannot be drawn".into());
            }
            self.paint(format::STROKE, stroke.paint(), stroke.opacity())?;
            let area = transform.sx * transform.sy - transform.kx * transform.ky;
            self.numbers.push((stroke.width().get() * area.abs().sqrt()).round() as i16);
        }
        Ok(())
    }

    /// A line too short to be stored is a dot, such as a rivet, so it is kept from vanishing.
    fn line(&mut self, to: Point) {
        let is_dot = [to.x.round() as i16, to.y.round() as i16] == self.pen;
        self.segment(format::LINE, &[Point { x: to.x + f32::from(is_dot), ..to }]);
    }

    fn segment(&mut self, verb: i16, points: &[Point]) {
        self.numbers.push(verb);
        for point in points {
            let [x, y] = [point.x.round() as i16, point.y.round() as i16];
            self.numbers.extend([x - self.pen[0], y - self.pen[1]]);
            self.pen = [x, y];
        }
    }

    fn paint(&mut self, verb: i16, paint: &Paint, opacity: Opacity) -> Result<()> {
        let Paint::Color(colour) = paint else {
            return Err("gradients and patterns cannot be drawn".into());
        };
        self.numbers.push(verb);
        self.numbers
            .extend([colour.red, colour.green, colour.blue, opacity.to_u8()].map(i16::from));
        Ok(())
    }
}
