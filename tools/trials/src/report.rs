//! The table of pass rates.

use std::collections::BTreeSet;

use crate::families::FAMILIES;
use crate::judges::{ENGINE, JUDGES};
use crate::solid::Dimension;
use crate::statics::Verdict;
use crate::trial::Judged;

/// A column for each family that was run.
struct Table<'a> {
    columns: Vec<Vec<&'a Judged>>,
    text: String,
}

impl Table<'_> {
    fn row(&mut self, label: &str, cell: impl Fn(&[&Judged]) -> String) {
        self.text += &format!("{label:<22}");
        for column in &self.columns {
            self.text += &format!("{:>17}", cell(column));
        }
        self.text += "\n";
    }

    /// Of the scenes that are `among` those meant, the share that `counts`.
    fn share(
        &mut self,
        label: &str,
        among: impl Fn(&Judged) -> bool,
        counts: impl Fn(&Judged) -> bool,
    ) {
        self.row(label, |column| {
            let all = column.iter().filter(|judged| among(judged));
            match (all.clone().filter(|judged| counts(judged)).count(), all.count()) {
                (_, 0) => "-".into(),
                (some, all) => format!("{:.1}% of {all:<5}", 100.0 * some as f64 / all as f64),
            }
        });
    }

    fn passes(&mut self, label: &str, among: impl Fn(&Judged) -> bool) {
        self.share(label, among, |judged| judged.outcome.faults.is_empty());
    }
}

/// The pass rates by family, and within each by judge, dimension, size and variation.
pub fn table(results: &[Judged]) -> String {
    let of_family = |name| results.iter().filter(|it| it.trial.family.name == name).collect();
    let mut columns: Vec<Vec<_>> = FAMILIES.iter().map(|family| of_family(family.name)).collect();
    columns.retain(|column| !column.is_empty());
    let mut table = Table { columns, text: String::new() };
    table.row("", |column| format!("{:<14}", column[0].trial.family.name));
    table.passes("passed", |_| true);

    table.text += "\nby judge\n";
    let satisfies = |name| move |it: &Judged| it.outcome.faults.iter().all(|fault| fault.0 != name);
    for (label, verdict) in
        [("  statics: stands", Verdict::Stands), ("  statics: falls", Verdict::Falls)]
    {
        table.share(label, |it| it.outcome.verdict == Some(verdict), satisfies("statics"));
    }
    for name in JUDGES.iter().map(|judge| judge.0).filter(|&name| name != "statics").chain([ENGINE])
    {
        table.share(&format!("  {name}"), |_| true, satisfies(name));
    }

    table.text += "\nby dimension, and by the thinnest piece\n";
    table.passes("  2D", |it| it.scene.dimension == Dimension::Two);
    table.passes("  3D", |it| it.scene.dimension == Dimension::Three);
    for (label, sizes) in
        [("  under 10 cm", 0.0..0.1), ("  10 cm to 1 m", 0.1..1.0), ("  over 1 m", 1.0..f64::MAX)]
    {
        table.passes(label, |it| {
            let thicknesses = it.scene.pieces.iter().map(|piece| piece.solid.shape.thickness());
            sizes.contains(&thicknesses.fold(f64::MAX, f64::min))
        });
    }

    table.text += "\nby variation\n";
    table.passes("  none", |it| it.scene.variations.is_empty());
    for name in results.iter().flat_map(|it| &it.scene.variations).collect::<BTreeSet<_>>() {
        table.passes(&format!("  {name}"), |it| it.scene.variations.contains(name));
    }

    table.text += "\n";
    table.share("had a statics verdict", |_| true, |it| it.outcome.verdict.is_some());
    table.share("came to rest", |_| true, |it| it.outcome.came_to_rest);
    table.row("mean time a scene", |column| {
        let seconds: f64 = column.iter().map(|it| it.time.as_secs_f64()).sum();
        format!("{:.0} ms      ", 1000.0 * seconds / column.len() as f64)
    });
    table.text.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}
