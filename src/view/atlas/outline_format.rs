//! How the build hands the pictures to the game: a list of `i16`s, in which each verb is followed by its
//! arguments. A point is given by its offset from the point before, so that like shapes compress well.

/// Coordinates and widths count in parts of a picture's side, of which there are this many.
pub const PARTS: f32 = 384.0;

/// Followed by one point.
pub const MOVE: i16 = 0;
/// Followed by one point.
pub const LINE: i16 = 1;
/// Followed by two points.
pub const QUADRATIC: i16 = 2;
/// Followed by three points.
pub const CUBIC: i16 = 3;
pub const CLOSE: i16 = 4;
/// Fills the path so far. Followed by red, green, blue, alpha, and 1 for the even-odd rule or else 0.
pub const FILL: i16 = 5;
/// Strokes the path so far. Followed by red, green, blue, alpha and the width.
pub const STROKE: i16 = 6;
pub const NEW_PATH: i16 = 7;
pub const END_OF_PICTURE: i16 = 8;
