//! `cargo xtask platforms`: runs the engine on every platform, and prints one table.
//! It fails if a hash differs, a size or count passes its limit, or unwanted code is linked.

mod features;
mod firmware;
mod image;
mod lints;
mod particles;
mod same_bits;
mod table;
mod tools;
mod toy;

use crate::Result;
use table::Table;

const USAGE: &str =
    "usage: cargo xtask platforms [firmware] [same-bits] [particles] [lints] [features] [picture]
With no argument, it does the first four. `features` weighs each feature of a pipeline, and `picture` redraws docs/images/toy.svg.";

pub fn run(arguments: &[String]) -> Result {
    type Part = (&'static str, &'static [tools::Need], fn(&mut Table) -> Result);
    let parts: [Part; 6] = [
        ("firmware", firmware::NEEDS, firmware::check),
        ("same-bits", same_bits::NEEDS, same_bits::check),
        ("particles", particles::NEEDS, particles::check),
        ("lints", lints::NEEDS, lints::check),
        ("features", features::NEEDS, features::weigh),
        ("picture", toy::NEEDS, toy::save_picture),
    ];
    if !arguments.iter().all(|argument| parts.iter().any(|part| part.0 == argument)) {
        return Err(USAGE.into());
    }
    let wanted = |name: &str| match arguments {
        [] => !["features", "picture"].contains(&name),
        _ => arguments.iter().any(|argument| argument == name),
    };
    let parts = parts.iter().filter(|part| wanted(part.0));
    tools::require(parts.clone().flat_map(|part| part.1))?;

    let mut table = Table::default();
    for (name, _, check) in parts {
        if let Err(error) = check(&mut table) {
            table.verdict(name, "runs to its end", "", Err(error.to_string()));
        }
    }
    table.finish()
}
