//! The built-in players, which show a level's maker how hard it is, and play matches. They give only the orders that a person could.

mod assessment;
mod campaign;
mod casual;
mod expert;
mod gates;
mod margin;
mod moves;
mod profile;
mod report;
mod terms;
mod versus;
mod work;

pub use assessment::{LevelAssessment, OneWeapon, assess};
pub use campaign::CampaignMargins;
pub use casual::{Bot, Player, Trial};
pub use expert::{Expert, Gain, Hint};
pub use margin::{is_unlimited, margin};
pub use report::{TrialReport, WaveReport};
pub use terms::Terms;
pub use versus::{BuiltInPlayers, counter_to};
