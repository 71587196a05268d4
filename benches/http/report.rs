//! Results as Markdown tables.

pub fn table(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

pub fn median(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

pub fn milliseconds(seconds: f64) -> String {
    let decimals = if seconds < 0.01 { 2 } else { 0 };
    format!("{:.decimals$} ms", seconds * 1000.0)
}

/// `ours` over `peer`, if the peer was there to be measured.
pub fn ratio(ours: Option<f64>, peer: Option<f64>) -> String {
    ours.zip(peer).map_or("not installed".into(), |(ours, peer)| format!("{:.2}×", ours / peer))
}
