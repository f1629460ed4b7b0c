//! Draws the pictures' outlines as pixels.

use vello_cpu::color::AlphaColor;
use vello_cpu::kurbo::{Affine, BezPath, Point, Stroke};
use vello_cpu::peniko::Fill;
use vello_cpu::{Pixmap, RenderContext, Resources};

use super::outline_format as format;

const OUTLINES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/pictures.bin"));

/// Paints one picture after another, in the order of their names.
pub(super) struct Painter {
    numbers: &'static [[u8; 2]],
    pen: Point,
    context: RenderContext,
    resources: Resources,
}

impl Painter {
    /// `side` is that of each picture, in pixels.
    pub fn new(side: u16) -> Self {
        Self {
            numbers: OUTLINES.as_chunks().0,
            pen: Point::ZERO,
            context: RenderContext::new(side, side),
            resources: Resources::new(),
        }
    }

    /// The next picture, in premultiplied sRGB.
    pub fn next_picture(&mut self) -> Pixmap {
        let side = self.context.width();
        self.context.reset();
        self.context.set_transform(Affine::scale(f64::from(side) / f64::from(format::PARTS)));
        self.pen = Point::ZERO;
        let mut path = BezPath::new();
        loop {
            match self.number() {
                format::NEW_PATH => path.truncate(0),
                format::MOVE => path.move_to(self.point()),
                format::LINE => path.line_to(self.point()),
                format::QUADRATIC => path.quad_to(self.point(), self.point()),
                format::CUBIC => path.curve_to(self.point(), self.point(), self.point()),
                format::CLOSE => path.close_path(),
                format::FILL => {
                    self.take_colour();
                    let rule = if self.number() == 1 { Fill::EvenOdd } else { Fill::NonZero };
                    self.context.set_fill_rule(rule);
                    self.context.fill_path(&path);
                }
                format::STROKE => {
                    self.take_colour();
                    let width = self.number();
                    self.context.set_stroke(Stroke::new(width.into()));
                    self.context.stroke_path(&path);
                }
                format::END_OF_PICTURE => break,
                verb => unreachable!("the build writes no verb {verb}"),
            }
        }
        let mut picture = Pixmap::new(side, side);
        self.context.flush();
        self.context.render(&mut picture, &mut self.resources);
        picture
    }

    fn number(&mut self) -> i16 {
        i16::from_le_bytes(*self.numbers.split_off_first().expect("every picture has an end"))
    }

    fn point(&mut self) -> Point {
        self.pen.x += f64::from(self.number());
        self.pen.y += f64::from(self.number());
        self.pen
    }

    fn take_colour(&mut self) {
        let [red, green, blue, alpha] = [(); 4].map(|()| self.number() as u8);
        self.context.set_paint(AlphaColor::from_rgba8(red, green, blue, alpha));
    }
}
