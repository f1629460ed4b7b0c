//! What an objective looks like. It changes nothing in play.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Errand,
    Key,
    Switch,
    Vault,
    Treasure,
    Bell,
    Bun,
    Cat,
    Chart,
    Chest,
    Clock,
    Coins,
    Cup,
    Fiddle,
    Fish,
    Flowers,
    Fruit,
    Goose,
    Gossip,
    Hat,
    Ladder,
    Lamp,
    Letter,
    Marrow,
    Mirror,
    Pail,
    Pearl,
    Person,
    Pie,
    Planet,
    Quill,
    Rake,
    Sack,
    Scarf,
    Telescope,
    Wheel,
}

impl Look {
    pub const ALL: [Self; 36] = {
        use Look::*;
        [
            Errand, Key, Switch, Vault, Treasure, Bell, Bun, Cat, Chart, Chest, Clock, Coins, Cup,
            Fiddle, Fish, Flowers, Fruit, Goose, Gossip, Hat, Ladder, Lamp, Letter, Marrow, Mirror,
            Pail, Pearl, Person, Pie, Planet, Quill, Rake, Sack, Scarf, Telescope, Wheel,
        ]
    };

    /// The name of its picture.
    pub const fn name(self) -> &'static str {
        const NAMES: [&str; Look::ALL.len()] = [
            "errand",
            "key",
            "switch",
            "vault",
            "treasure",
            "bell",
            "bun",
            "cat",
            "chart",
            "chest",
            "clock",
            "coins",
            "cup",
            "fiddle",
            "fish",
            "flowers",
            "fruit",
            "goose",
            "gossip",
            "hat",
            "ladder",
            "lamp",
            "letter",
            "marrow",
            "mirror",
            "pail",
            "pearl",
            "person",
            "pie",
            "planet",
            "quill",
            "rake",
            "sack",
            "scarf",
            "telescope",
            "wheel",
        ];
        NAMES[self as usize]
    }
}
