//! The commands that keys can be bound to. A key is named by its capital, or as a browser names it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    PreviousTower,
    NextTower,
    Upgrade,
    Sell,
    Target,
    Turn,
    SendWave,
    Pause,
    Faster,
    Slower,
    Field,
    Heat,
    Performance,
    PanUp,
    PanDown,
    PanLeft,
    PanRight,
    ZoomIn,
    ZoomOut,
    Fit,
    LessRepair,
    MoreRepair,
    Ping,
    Fork,
    Hint,
    SwapBoards,
}

#[derive(Clone, Copy, Debug)]
pub struct CommandInfo {
    pub command: Command,
    /// The name that the command's key is stored under in the settings, so it must never change.
    pub name: &'static str,
    pub meaning: &'static str,
    pub default_key: &'static str,
}

const fn command(
    command: Command,
    name: &'static str,
    meaning: &'static str,
    default_key: &'static str,
) -> CommandInfo {
    CommandInfo { command, name, meaning, default_key }
}

impl Command {
    pub const fn info(self) -> CommandInfo {
        COMMANDS[self as usize]
    }
}

/// In the order of [`Command`].
pub const COMMANDS: [CommandInfo; 31] = [
    command(Command::Up, "Up", "cursor up", "ArrowUp"),
    command(Command::Down, "Down", "cursor down", "ArrowDown"),
    command(Command::Left, "Left", "cursor left", "ArrowLeft"),
    command(Command::Right, "Right", "cursor right", "ArrowRight"),
    command(Command::Confirm, "Confirm", "build or select", "Enter"),
    command(Command::PreviousTower, "PreviousTower", "previous tower", "Q"),
    command(Command::NextTower, "NextTower", "next tower", "E"),
    command(Command::Upgrade, "Upgrade", "upgrade", "U"),
    command(Command::Sell, "Sell", "sell", "X"),
    command(Command::Target, "Target", "targeting", "T"),
    command(Command::Turn, "Turn", "turn or aim", "R"),
    command(Command::SendWave, "SendWave", "send a wave", "N"),
    command(Command::Pause, "Pause", "pause", "Space"),
    command(Command::Faster, "Faster", "faster", "+"),
    command(Command::Slower, "Slower", "slower", "-"),
    command(Command::Field, "Field", "show the field", "F"),
    command(Command::Heat, "Heat", "show damage", "H"),
    command(Command::Performance, "Meter", "show performance", "F3"),
    command(Command::PanUp, "PanUp", "pan up", "W"),
    command(Command::PanDown, "PanDown", "pan down", "S"),
    command(Command::PanLeft, "PanLeft", "pan left", "A"),
    command(Command::PanRight, "PanRight", "pan right", "D"),
    command(Command::ZoomIn, "ZoomIn", "zoom in", "PageUp"),
    command(Command::ZoomOut, "ZoomOut", "zoom out", "PageDown"),
    command(Command::Fit, "Fit", "fit the board", "Home"),
    command(Command::LessRepair, "LessRepair", "sandbox: slower repair", ","),
    command(Command::MoreRepair, "MoreRepair", "sandbox: faster repair", "."),
    command(Command::Ping, "Ping", "in a room: ping", "G"),
    command(Command::Fork, "Fork", "upgrade to the second form", "I"),
    command(Command::Hint, "Hint", "hint, or build the hint", "V"),
    command(Command::SwapBoards, "SwapBoards", "in a match: the other board", "Tab"),
];

/// The layouts that have default keys of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Qwerty,
    Azerty,
}

/// The keys that a French keyboard has where an English one has W, A and Q.
pub(super) const AZERTY_KEYS: [(Command, &str); 3] =
    [(Command::PanUp, "Z"), (Command::PanLeft, "Q"), (Command::PreviousTower, "A")];

/// Extra keys for some commands. Each works unless it has been bound to something else.
pub(super) const SPARE_KEYS: [(Command, &str); 5] = [
    (Command::Pause, "P"),
    (Command::Sell, "Delete"),
    (Command::Sell, "Backspace"),
    (Command::Fit, "0"),
    (Command::Faster, "="),
];
