//! Markdown tables, printed a row at a time.

/// One entry of a row.
#[derive(Clone, Copy)]
pub enum Figure {
    /// A rival's time over ours. A column of these ends with its geometric mean and its worst.
    Ratio(f64),
    Seconds(f64),
    /// Anything else, to two decimals.
    Number(f64),
    Count(usize),
    Blank,
}

pub struct Table {
    /// The ratios so far in each column after the first.
    ratios: Vec<Vec<f64>>,
}

impl Table {
    /// `columns` starts with the heading of the rows' names.
    pub fn new(title: &str, columns: &[&str]) -> Self {
        println!(
            "\n### {title}\n\n| {} |\n|---|{}",
            columns.join(" | "),
            "--:|".repeat(columns.len() - 1)
        );
        Self { ratios: vec![Vec::new(); columns.len() - 1] }
    }

    pub fn row(&mut self, name: &str, figures: &[Figure]) {
        assert_eq!(figures.len(), self.ratios.len());
        let entries = figures.iter().zip(&mut self.ratios).map(|(&figure, ratios)| match figure {
            Figure::Ratio(ratio) => {
                ratios.push(ratio);
                times(ratio)
            }
            Figure::Seconds(seconds @ ..1e-3) => format!("{} µs", rounded(seconds * 1e6)),
            Figure::Seconds(seconds) => format!("{} ms", rounded(seconds * 1e3)),
            Figure::Number(number) => format!("{number:.2}"),
            Figure::Count(count) => count.to_string(),
            Figure::Blank => String::new(),
        });
        print_row(name, entries);
    }

    /// Prints the geometric mean and the worst case of each column of ratios.
    pub fn summarize(self) {
        let summary = |name, of: fn(&[f64]) -> f64| {
            let entry = |ratios: &Vec<f64>| {
                if ratios.is_empty() { String::new() } else { format!("**{}**", times(of(ratios))) }
            };
            print_row(name, self.ratios.iter().map(entry));
        };
        summary("**geometric mean**", |ratios| {
            (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
        });
        summary("**worst**", |ratios| ratios.iter().copied().fold(f64::INFINITY, f64::min));
    }
}

fn print_row(name: &str, entries: impl Iterator<Item = String>) {
    println!("| {name} | {} |", entries.collect::<Vec<_>>().join(" | "));
}

/// A ratio past a thousand only says that one side stopped early.
fn times(ratio: f64) -> String {
    if ratio > 1e3 { ">1000x".into() } else { format!("{}x", rounded(ratio)) }
}

/// Two significant digits, which is all that the noise leaves, or more for a whole number.
fn rounded(number: f64) -> String {
    let decimals = (1.0 - number.log10().floor()).clamp(0.0, 5.0) as usize;
    format!("{number:.decimals$}")
}
