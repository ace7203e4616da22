//! The table of results, in Markdown.

use crate::Result;

#[derive(Default)]
pub struct Table {
    rows: Vec<[String; 5]>,
    failures: Vec<String>,
}

impl Table {
    /// Adds a figure, which fails if it is over its limit. One with no limit is only reported.
    pub fn figure(&mut self, platform: &str, what: &str, figure: u64, limit: Option<u64>) {
        let Some(limit) = limit else { return self.note(platform, what, &grouped(figure)) };
        let verdict = if figure <= limit { Ok("ok".into()) } else { Err("over its limit".into()) };
        self.add([platform, what, &grouped(figure), &grouped(limit)], verdict);
    }

    /// Adds something that is only reported.
    pub fn note(&mut self, platform: &str, what: &str, found: &str) {
        self.add([platform, what, found, ""], Ok(String::new()));
    }

    /// Adds a check that passes or fails.
    pub fn verdict(&mut self, platform: &str, what: &str, found: &str, verdict: Verdict) {
        self.add([platform, what, found, ""], verdict.map(|()| "ok".into()));
    }

    fn add(&mut self, cells: [&str; 4], verdict: std::result::Result<String, String>) {
        let [platform, what, found, bound] = cells.map(String::from);
        let verdict = verdict.unwrap_or_else(|why| {
            self.failures.push(format!("{platform}, {what}: {why}"));
            "FAILED".into()
        });
        self.rows.push([platform, what, found, bound, verdict]);
    }

    /// Prints the table, and fails if any row did.
    pub fn finish(mut self) -> Result {
        self.rows.insert(0, ["platform", "what", "measured", "limit", "result"].map(String::from));
        let widths: [usize; 5] = std::array::from_fn(|column| {
            self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        });
        self.rows.insert(1, widths.map(|width| "-".repeat(width)));
        let [w0, w1, w2, w3, w4] = widths;
        for [platform, what, found, bound, verdict] in &self.rows {
            println!(
                "| {platform:w0$} | {what:w1$} | {found:>w2$} | {bound:>w3$} | {verdict:w4$} |"
            );
        }
        match self.failures.as_slice() {
            [] => Ok(()),
            failures => Err(format!("these failed:\n  {}", failures.join("\n  ")).into()),
        }
    }
}

/// Nothing, or why a check failed.
pub type Verdict = std::result::Result<(), String>;

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_fails_only_past_its_limit() {
        let passes = |figure, limit| {
            let mut table = Table::default();
            table.figure("", "", figure, limit);
            table.finish().is_ok()
        };
        assert!(passes(10, Some(10)) && !passes(11, Some(10)));
        assert!(passes(u64::MAX, None));
    }
}
