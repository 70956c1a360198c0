//! The results of a race as text, Markdown, CSV and JSON. Each is a pure function of the same heats.

use std::fs;

use hanoi_notation::human::{Amount, counted, grouped, printable, three_digits};
use hanoi_notation::spreadsheet::csv_field;
use hanoi_notation::table::Table;
use hanoi_solvers::internal::{MIN_PARALLEL_MOVES, cores, most_threads};
use serde_json::{Value, json};

use super::turns::MIN_SAMPLES;
use super::{Heat, Outcome, workload::Workload};

const NOISY_SPREAD: f64 = 0.05;

pub struct Machine {
    pub processor: String,
    pub cores: usize,
    pub compiler: &'static str,
    pub debug: bool,
}

impl Machine {
    pub fn this() -> Self {
        let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model =
            info.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1));
        let processor = model.unwrap_or(std::env::consts::ARCH).trim().to_owned();
        Self {
            processor,
            cores: cores(),
            compiler: env!("HANOI_COMPILER"),
            debug: cfg!(debug_assertions),
        }
    }

    pub fn describe(&self) -> String {
        let warning = if self.debug {
            " This is a debug build: its figures mean nothing. Build with --release."
        } else {
            ""
        };
        format!("{}, {}, {}.{warning}", self.processor, counted(self.cores, "core"), self.compiler)
    }

    pub fn json(&self) -> Value {
        json!({"processor": self.processor, "cores": self.cores, "compiler": self.compiler, "debug": self.debug})
    }
}

pub struct Report {
    pub machine: Machine,
    pub heats: Vec<Heat>,
}

impl Report {
    pub fn text(&self) -> String {
        let heat = |heat: &Heat| {
            format!(
                "{}\n{}{}\n",
                title(heat),
                table(heat).text(Default::default()),
                lines(notes(heat))
            )
        };
        self.heats.iter().map(heat).collect::<String>() + &lines(self.method())
    }

    pub fn markdown(&self) -> String {
        let paragraphs = |texts: Vec<String>| {
            texts.iter().map(|text| Table::escape_markdown(text) + "\n\n").collect::<String>()
        };
        let heat = |heat: &Heat| {
            format!(
                "**{}**\n\n{}\n{}",
                title(heat),
                table(heat).markdown(),
                paragraphs(notes(heat))
            )
        };
        self.heats.iter().map(heat).collect::<String>() + &lines(self.method())
    }

    pub fn json(&self) -> String {
        let of_heats =
            |each: fn(&Heat) -> Vec<Value>| self.heats.iter().flat_map(each).collect::<Vec<_>>();
        let report = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "machine": self.machine.json(),
            "results": of_heats(records),
            "controls": of_heats(|heat| heat.controls.iter().map(|(threads, gain)| {
                json!({"workload": heat.workload.to_string(), "disks": heat.disks, "threads": threads, "speed_up": gain.value})
            }).collect()),
            "failures": of_heats(|heat| heat.failures.iter().map(|failure| {
                json!({"strategy": failure.command, "disks": heat.disks, "reason": failure.reason})
            }).collect()),
        });
        format!("{report:#}\n")
    }

    /// The same records as in JSON, with the samples separated by spaces.
    pub fn csv(&self) -> String {
        let records: Vec<Value> = self.heats.iter().flat_map(records).collect();
        let field = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => csv_field(text),
            Value::Array(items) => items.iter().map(Value::to_string).collect::<Vec<_>>().join(" "),
            other => other.to_string(),
        };
        let records = records.iter().filter_map(Value::as_object);
        let header =
            records.clone().take(1).map(|record| record.keys().cloned().collect::<Vec<_>>());
        let rows = records.map(|record| record.values().map(field).collect());
        lines(header.chain(rows).map(|row| row.join(",")).collect())
    }

    fn method(&self) -> Vec<String> {
        let samples = self
            .heats
            .iter()
            .flat_map(|heat| &heat.results)
            .map(|result| result.samples.seconds.len());
        let least = samples.min().unwrap_or(MIN_SAMPLES);
        vec![
            self.machine.describe(),
            format!(
                "Medians of {least} or more samples, taken in turns after a warm-up, with all moves checked."
            ),
            "Spread is half the interquartile range; a ratio's ± is its 95% interval.".into(),
        ]
    }
}

fn lines(texts: Vec<String>) -> String {
    texts.iter().map(|text| format!("{text}\n")).collect()
}

fn records(heat: &Heat) -> Vec<Value> {
    let record = |result: &Outcome| {
        let (ratio, scaling) =
            (result.samples.against(&heat.baseline().samples), heat.scaling(result));
        json!({
            "strategy": result.name,
            "workload": heat.workload.to_string(),
            "disks": heat.disks,
            "threads": result.threads,
            "moves": result.moves.to_string(),
            "repeats": result.samples.repeats,
            "sampled": heat.is_sampled(),
            "moves_per_second": result.moves_per_second(),
            "nanoseconds_per_move": 1e9 / result.moves_per_second(),
            "spread": result.samples.spread(),
            "baseline": heat.baseline().name,
            "ratio": ratio.value,
            "ratio_uncertainty": ratio.uncertainty,
            "speed_up": scaling.map(|scaling| scaling.0),
            "efficiency": scaling.map(|scaling| scaling.1),
            "memory_bytes": result.memory,
            "checksum": format!("{:08x}", result.checksum),
            "seconds": result.samples.seconds,
        })
    };
    heat.results.iter().map(record).collect()
}

fn title(heat: &Heat) -> String {
    format!("{}, {}: {}", heat.workload, counted(heat.disks, "disk"), heat.workload.description())
}

fn table(heat: &Heat) -> Table {
    let baseline = heat.baseline();
    let scales = heat.results.iter().any(|result| heat.scaling(result).is_some());
    let versus = format!("vs {}", baseline.name);
    let header = [
        "strategy",
        "threads",
        "moves/s",
        "ns/move",
        "spread",
        &versus,
        "memory",
        "speed-up",
        "efficiency",
    ];
    let mut table = Table::new(&header[..if scales { 9 } else { 7 }]).with_figures(1..9);
    for result in &heat.results {
        let (rate, spread) = (result.moves_per_second(), result.samples.spread());
        let (ratio, scaling) = (result.samples.against(&baseline.samples), heat.scaling(result));
        let decimals = (2.0 - ratio.value.log10().floor()).clamp(0.0, 6.0) as usize;
        table.push([
            result.name.clone(),
            result.threads.to_string(),
            Amount::from(rate).metric(),
            format!("{:.*}", (2.0 - (1e9 / rate).log10().floor()).max(0.0) as usize, 1e9 / rate),
            format!("{}{:.1}%", if spread > NOISY_SPREAD { "! " } else { "" }, spread * 100.0),
            match std::ptr::eq(result, baseline) {
                true => "1×".into(),
                false => format!("{:.decimals$}× ± {:.decimals$}", ratio.value, ratio.uncertainty),
            },
            result.memory.map_or("-".into(), |bytes| Amount::from(bytes as f64).bytes()),
            scaling.map_or(String::new(), |scaling| format!("{:.2}×", scaling.0)),
            scaling.map_or(String::new(), |scaling| format!("{:.0}%", scaling.1 * 100.0)),
        ]);
    }
    table
}

fn notes(heat: &Heat) -> Vec<String> {
    let (run, all) = (heat.baseline().moves, counted(heat.range_moves.clone(), "move"));
    let mut notes = vec![match heat.workload {
        Workload::Seek => format!("Sampled: {} among {all}.", counted(run, "place")),
        _ if heat.is_sampled() => {
            format!("Sampled: the first {} of {all}.", grouped(&run.into()))
        }
        _ => format!("All {all}."),
    }];
    for (threads, gain) in &heat.controls {
        notes[0] +=
            &format!(" Pure arithmetic gained {}× on {threads} threads.", three_digits(gain.value));
    }
    if run < MIN_PARALLEL_MOVES
        && heat.results.iter().any(|result| result.name == "parallel" && result.threads > 1)
    {
        notes.push("For so few moves, parallel uses only one of its threads.".into());
    }
    if heat.results.iter().any(|result| result.threads > most_threads()) {
        notes.push(format!("At most {} threads are started on this machine.", most_threads()));
    }
    if heat.results.iter().any(|result| result.samples.spread() > NOISY_SPREAD) {
        notes.push(
            "Warning: samples marked ! are noisy. Close other programs, or raise --time.".into(),
        );
    }
    notes.extend(heat.failures.iter().map(|failure| printable(&failure.to_string())));
    notes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::turns::Samples;

    fn report() -> Report {
        let outcome = |name: &str, threads, repeats, seconds: [f64; 5]| Outcome {
            name: name.into(),
            threads,
            moves: 1000,
            samples: Samples { repeats, seconds: seconds.into() },
            checksum: 0xabc,
            memory: Some(64),
        };
        let results = vec![
            outcome("recursive", 1, 1000, [0.004; 5]),
            outcome("recursive", 2, 1600, [0.004; 5]),
            outcome("=a|<b>", 1, 40_000, [0.002, 0.003, 0.004, 0.005, 0.006]),
        ];
        let (controls, failures) = (Vec::new(), Vec::new());
        let heat = Heat {
            workload: Workload::Consume,
            disks: 20,
            range_moves: 1_048_575u32.into(),
            results,
            controls,
            failures,
        };
        Report {
            machine: Machine {
                processor: "Abacus".into(),
                cores: 2,
                compiler: "rustc",
                debug: true,
            },
            heats: vec![heat],
        }
    }

    #[test]
    fn the_table_shows_ratios_scaling_and_every_caveat() {
        let text = report().text().split_whitespace().collect::<Vec<_>>().join(" ");
        for expected in [
            "recursive 1 250 M 4.00 0.0% 1× 64 B",
            "recursive 2 400 M 2.50 0.0% 1.60× ± 0.00 64 B 1.60× 80%",
            "! 25.0% 40.0× ± 15.0",
            "Sampled: the first 1,000 of 1,048,575 moves.",
            "are noisy",
            "its figures mean nothing",
        ] {
            assert!(text.contains(expected), "{expected} in {text}");
        }
    }

    #[test]
    fn a_name_stays_text_in_every_format() {
        assert!(report().csv().contains("\n'=a|<b>,consume,20,1,1000,40000,true,"));
        assert!(report().markdown().contains(r"| =a\|\<b\> |"));
        let json: Value = serde_json::from_str(&report().json()).unwrap();
        assert_eq!(
            (&json["results"][2]["strategy"], &json["results"][2]["checksum"]),
            (&json!("=a|<b>"), &json!("00000abc"))
        );
    }
}
