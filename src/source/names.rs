//! Names that one part of a file declares and another refers to.

use std::collections::HashMap;

use super::{Checker, Key, path, quote, unknown};
use crate::planner::topological_order;

/// Names, numbered in the order that they first appear.
pub struct Names<'a> {
    kind: &'static str,
    pub list: Vec<&'a str>,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, list: Vec::new(), numbers: HashMap::new() }
    }

    /// The number of `name`. A name that has not been added before gets the next number.
    pub fn add(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.list.push(name);
            self.list.len() - 1
        })
    }

    /// Gives the next number to the name at `path`, which must be new.
    pub fn declare(&mut self, path: &[Key], name: &'a str, check: &mut Checker) {
        let first = *self.numbers.entry(name).or_insert(self.list.len());
        if first != self.list.len() {
            check.error(path, || {
                format!(
                    "duplicate {} {}: number {} in the list has that name too",
                    self.kind,
                    quote(name),
                    first + 1
                )
            });
        }
        self.list.push(name);
    }

    /// The number of the name at `path`.
    pub fn find(&self, path: &[Key], name: &str, check: &mut Checker) -> Option<usize> {
        let number = self.numbers.get(name).copied();
        if number.is_none() {
            check.error(path, || unknown(self.kind, name, self.list.iter().copied()));
        }
        number
    }

    /// The numbers of the names listed at `path`. Unknown names are reported and left out.
    pub fn resolve(&self, path: &[Key], names: &[String], check: &mut Checker) -> Vec<usize> {
        let find = |(i, name): (usize, &String)| self.find(&[path, path![i]].concat(), name, check);
        names.iter().enumerate().filter_map(find).collect()
    }

    /// Reports the cycles among the `after` fields of the items listed at `path`.
    pub fn forbid_cycles<'b>(
        &self,
        path: &[Key],
        after: impl Fn(usize) -> &'b [usize],
        check: &mut Checker,
    ) {
        let mut reported = vec![false; self.list.len()];
        while !check.is_full()
            && let Err(cycle) =
                topological_order(self.list.len(), |i| if reported[i] { &[] } else { after(i) })
        {
            for &i in cycle.iter() {
                reported[i] = true;
            }
            check.error(&[path, path![cycle[0], "after"]].concat(), || {
                describe_cycle(cycle.iter().map(|&i| self.list[i]))
            });
        }
    }
}

/// The message for a cycle in which each name comes after the next, and the last after the first.
pub fn describe_cycle<'a>(names: impl Iterator<Item = &'a str> + Clone) -> String {
    let round: Vec<String> = names.clone().chain(names.take(1)).map(quote).collect();
    format!(
        "the prerequisites form a cycle: {} comes after {}",
        round[0],
        round[1..].join(", which comes after ")
    )
}
