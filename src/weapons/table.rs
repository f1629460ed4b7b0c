//! From the numbers that the rules give one level of a weapon to a behaviour's typed figures.
//!
//! Rules arrive inside other people's saves, so each kind of figure has a range that keeps the
//! simulation's arithmetic from overflowing. Saves depend on those ranges never getting narrower.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Method;
use crate::grid::Fixed;
use crate::source::{Checker, Key, path, quote, unknown};
use crate::units::{Speed, Ticks, UNIT_MASS};

/// The strongest slow, per cent.
pub const MAX_SLOW: u8 = 90;

/// Numbers by name, such as `(damage: 5, range: 3.6)`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FigureTable(Vec<(String, f64)>);

/// A figure that a weapon's method takes. The least that it may be is 0.
#[derive(Clone, Copy, Debug)]
pub struct FigureRange {
    pub name: &'static str,
    pub most: f64,
    pub is_whole: bool,
}

impl FigureTable {
    pub fn get(&self, wanted: &str) -> Option<f64> {
        self.0.iter().find(|(name, _)| name == wanted).map(|&(_, value)| value)
    }

    /// Changes a figure, adds it or, given `None`, leaves it out.
    pub fn set(&mut self, wanted: &str, value: Option<f64>) {
        let index = self.0.iter().position(|(name, _)| name == wanted);
        let place = index.map_or(self.0.len()..self.0.len(), |index| index..index + 1);
        self.0.splice(place, value.map(|value| (wanted.to_owned(), value)));
    }

    /// Leaves out the figures that `method` does not take.
    pub fn keep_those_of(&mut self, method: Method) {
        let taken = method.figures();
        self.0.retain(|(name, _)| taken.iter().any(|figure| figure.name == name));
    }
}

/// A figure that the table leaves out is 0.
pub struct FigureReader<'a, 'b> {
    table: &'a FigureTable,
    place: Vec<Key>,
    check: &'a mut Checker<'b>,
    pub(super) asked: Vec<FigureRange>,
}

impl<'a, 'b> FigureReader<'a, 'b> {
    /// `place` is where the table stands in its file.
    pub const fn new(table: &'a FigureTable, place: Vec<Key>, check: &'a mut Checker<'b>) -> Self {
        Self { table, place, check, asked: Vec::new() }
    }

    pub fn gold(&mut self, name: &'static str) -> u64 {
        self.whole(name, 1_000_000_000).into()
    }

    pub fn damage(&mut self, name: &'static str) -> u32 {
        self.whole(name, 10_000_000)
    }

    pub fn count(&mut self, name: &'static str) -> usize {
        self.whole(name, u32::MAX) as usize
    }

    pub fn per_cent(&mut self, name: &'static str, most: u8) -> u8 {
        self.whole(name, most.into()) as u8
    }

    /// Reads a length that is written in cells.
    pub fn length(&mut self, name: &'static str) -> Fixed {
        Fixed::from_cells(self.decimal(name, 200.0))
    }

    /// Reads a time that is written in seconds.
    pub fn time(&mut self, name: &'static str) -> Ticks {
        self.decimal(name, 3600.0).into()
    }

    /// Reads a speed that is written in cells a second.
    pub fn speed(&mut self, name: &'static str) -> Speed {
        self.decimal(name, 300.0).into()
    }

    /// Reads a mass, and returns it in thousandths.
    pub fn mass(&mut self, name: &'static str) -> u64 {
        (self.decimal(name, 10_000.0) * UNIT_MASS as f64).round() as u64
    }

    /// Reports the figures that nothing has asked for, and those that are given twice.
    pub fn refuse_the_rest(self) {
        let known = || self.asked.iter().map(|figure| figure.name);
        let mut seen = Vec::new();
        for (name, _) in &self.table.0 {
            if !known().any(|known| known == name) {
                self.check.error(&self.place, || unknown("figure", name, known()));
            } else if seen.contains(&name) {
                self.check
                    .error(&self.place, || format!("the figure {} is given twice", quote(name)));
            } else {
                seen.push(name);
            }
        }
    }

    fn whole(&mut self, name: &'static str, most: u32) -> u32 {
        let value = self.find(FigureRange { name, most: most.into(), is_whole: true });
        self.check.whole(&[&self.place[..], path![name]].concat(), value, 0..=most)
    }

    fn decimal(&mut self, name: &'static str, most: f64) -> f64 {
        let value = self.find(FigureRange { name, most, is_whole: false });
        self.check.decimal(&[&self.place[..], path![name]].concat(), value, 0.0..=most)
    }

    fn find(&mut self, wanted: FigureRange) -> f64 {
        self.asked.push(wanted);
        self.table.get(wanted.name).unwrap_or(0.0)
    }
}

/// `serde` takes only field names that are known when compiling, so a figure that no method takes is left
/// out. The editor then leaves it in the text as it is.
impl Serialize for FigureTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        static KNOWN: LazyLock<Vec<FigureRange>> =
            LazyLock::new(|| Method::ALL.into_iter().flat_map(Method::figures).collect());
        let mut fields = serializer.serialize_struct("WeaponLevel", self.0.len())?;
        for (name, value) in &self.0 {
            if let Some(figure) = KNOWN.iter().find(|figure| figure.name == name) {
                fields.serialize_field(figure.name, value)?;
            }
        }
        fields.end()
    }
}

/// A table is written as a struct, but its fields depend on the weapon's method.
impl<'de> Deserialize<'de> for FigureTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields;

        impl<'de> Visitor<'de> for Fields {
            type Value = FigureTable;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("figures, such as (damage: 5, range: 3.6)")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<FigureTable, A::Error> {
                let mut figures = Vec::new();
                while let Some(figure) = map.next_entry()? {
                    figures.push(figure);
                }
                Ok(FigureTable(figures))
            }
        }

        deserializer.deserialize_struct("WeaponLevel", &[], Fields)
    }
}
