//! Times the release binary over HTTP, beside each peer that is installed. `docs/benchmarks.md` has
//! the method. `cargo bench -- imports` runs one section.

mod client;
mod devices;
mod endpoints;
mod extremes;
mod files;
mod imports;
mod peers;
mod report;
mod scale;
mod server;
mod startup;
mod test_data;
mod throughput;

const SECTIONS: [(&str, fn()); 6] = [
    ("throughput", throughput::run),
    ("imports", imports::run),
    ("startup", startup::run),
    ("extremes", extremes::run),
    ("test-data", test_data::run),
    ("scale", scale::run),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = SECTIONS.map(|(name, _)| name);
    assert!(wanted.iter().all(|word| names.contains(&word.as_str())), "the sections are {names:?}");
    for (name, run) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
