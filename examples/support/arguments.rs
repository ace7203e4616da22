//! Command-line arguments that several examples take.

use clap::ValueEnum;
use ishigaki::Mortar;

#[derive(Clone, Copy, ValueEnum)]
pub enum Binder {
    Lime,
    Cement,
}

impl Binder {
    pub fn mortar(self) -> Mortar {
        match self {
            Self::Lime => Mortar::LIME,
            Self::Cement => Mortar::CEMENT,
        }
    }
}

/// A parser of numbers from `least` to `most`.
pub fn between(least: f32, most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or(format!("give a number from {least} to {most}"))
    }
}
