//! Markdown tables, and the numbers in them.

/// Three significant digits, at most four decimals, and whole numbers as they are.
pub fn number(value: f64) -> String {
    if value.is_nan() {
        return "failed".into();
    }
    let decimals = if value.fract() == 0.0 { 0.0 } else { 2.0 - value.abs().log10().floor() };
    format!("{value:.*}", (decimals as usize).min(4))
}

/// Pads the cells, so that the table reads well in a terminal too. Prints no empty table.
pub fn table(title: &str, heads: &[&str], rows: impl Iterator<Item = Vec<String>>) {
    let mut lines = vec![heads.iter().map(|&head| head.to_owned()).collect::<Vec<_>>()];
    lines.extend(rows);
    if lines.len() == 1 {
        return;
    }
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let widths: Vec<usize> = (0..heads.len()).filter_map(width).collect();
    let mut rule: Vec<String> = widths.iter().map(|width| "-".repeat(width - 1) + ":").collect();
    rule[0] = "-".repeat(widths[0]);
    lines.insert(1, rule);

    println!("\n## {title}\n");
    for line in lines {
        print!("| {:<1$} |", line[0], widths[0]);
        for (cell, width) in line.iter().zip(&widths).skip(1) {
            print!(" {cell:>width$} |");
        }
        println!();
    }
}
