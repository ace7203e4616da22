//! The command line, and which cases it picks.

use bench_harness::Entrant;
use clap::Parser;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};

use crate::cases::{self, Case};
use crate::published;

/// Measures ishigaki against Rapier, Box2D and Box3D. Tables go to stdout, progress to stderr.
///
/// With no options it leaves out the longest cases.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
pub struct Options {
    /// Run the demolition alone
    #[arg(long, conflicts_with = "only")]
    quick: bool,
    /// Run every case, the longest too
    #[arg(long, conflicts_with_all = ["quick", "only"])]
    all: bool,
    /// Run only these cases, or the groups peers-2d and peers-3d, separated by commas
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(names()))]
    only: Vec<String>,
    /// Cut every case short at so many frames, to check that it runs
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..))]
    frames: Option<usize>,
    /// Measure only how ishigaki's costs grow with the size of a scene
    #[arg(long, conflicts_with_all = ["quick", "all", "only", "frames", "peers"])]
    pub growth: bool,
    /// Neither build nor run the peers
    #[arg(long, conflicts_with = "peers")]
    ours: bool,
    /// Neither build nor run ishigaki
    #[arg(long)]
    peers: bool,
    /// Also stand the large castle on the peers, which takes them several minutes
    #[arg(long)]
    thorough: bool,
}

fn names() -> impl Iterator<Item = &'static str> {
    let groups = published::GROUPS.iter().map(|group| group.name);
    groups.chain(cases::all().into_iter().map(|case| case.name))
}

impl Options {
    /// The cases to run, in order, and who takes part in each.
    pub fn plan(&self) -> Vec<(Case, Vec<Entrant>)> {
        let planned = |mut case: Case| {
            case.frames = case.frames.min(self.frames.unwrap_or(usize::MAX));
            let entrants = self.entrants(&case);
            (case, entrants)
        };
        cases::all().into_iter().filter(|case| self.selects(case)).map(planned).collect()
    }

    /// Paragraphs on what a reader of the tables might not see: that cases were cut short or left out.
    pub fn caveats(&self) -> String {
        let mut text = String::new();
        if let Some(frames) = self.frames {
            text += &format!("CUT SHORT at {frames} frames a case. ");
            text += "These are not the benchmark's figures, whatever their labels say.\n\n";
        }
        if self.only.is_empty() && !self.quick && !self.all {
            let long = cases::all().into_iter().filter(|case| case.is_long);
            let names: Vec<_> = long.map(|case| case.name).collect();
            text +=
                &format!("Left out for their length, but run by --all: {}.\n\n", names.join(", "));
        }
        text
    }

    fn selects(&self, case: &Case) -> bool {
        match self.only.as_slice() {
            [] if self.quick => case.name == "demolition",
            [] => self.all || !case.is_long,
            names => names.iter().any(|name| name == case.name || case.group == Some(name)),
        }
    }

    fn entrants(&self, case: &Case) -> Vec<Entrant> {
        let mut entrants = Vec::new();
        if !self.peers {
            entrants.extend(case.variants.iter().copied().map(Entrant::Ishigaki));
        }
        if !self.ours {
            entrants.extend(case.peers.entrants(self.thorough));
        }
        entrants
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Options {
        Options::parse_from(["bench"].into_iter().chain(line.split_whitespace()))
    }

    fn picked(line: &str) -> Vec<&'static str> {
        parsed(line).plan().iter().map(|(case, _)| case.name).collect()
    }

    #[test]
    fn a_plain_run_has_the_demolitions_and_names_what_it_leaves_out() {
        let (plain, caveats) = (picked(""), parsed("").caveats());
        for name in ["demolition", "demolition-threads", "demolition-sleeping"] {
            assert!(plain.contains(&name));
        }
        assert!(picked("--all").iter().all(|name| plain.contains(name) || caveats.contains(name)));
        assert_eq!(picked("--all").len(), cases::all().len());
        assert_eq!(parsed("--all").caveats(), "");
    }

    #[test]
    fn only_takes_groups_and_cases_together() {
        assert_eq!(picked("--only peers-2d").len(), 10);
        assert_eq!(picked("--only peers-3d,pile,convex-pile").len(), 14);
        assert_eq!(picked("--quick"), ["demolition"]);
    }

    #[test]
    fn frames_cuts_cases_short_and_never_draws_them_out() {
        let options = parsed("--frames 30 --only demolition,first-frame");
        let lengths: Vec<_> = options.plan().iter().map(|(case, _)| case.frames).collect();
        assert_eq!(lengths, [30, 1]);
        assert!(options.caveats().contains("CUT SHORT"));
    }

    #[test]
    fn no_two_cases_or_groups_share_a_name() {
        assert_eq!(names().collect::<std::collections::HashSet<_>>().len(), names().count());
    }
}
