use std::{fmt, fs, io, path::Path};

use anstyle::Style;

use crate::error::{RaceError, Result};
use crate::{data, heat::Heat, machine::Machine, plot, table};

/// The results of a race. It prints as the tables of `hanoi compare`.
#[derive(Clone, Debug)]
pub struct Report {
    #[doc(hidden)]
    pub machine: Machine,
    #[doc(hidden)]
    pub heats: Vec<Heat>,
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum ReportFormat {
    /// The tables, with their headers in this style.
    Text(Style),
    Json,
    Csv,
    Markdown,
    Svg,
}

impl Report {
    /// Writes the plot to a `.svg` file, the figures to `.json` or `.csv`, or the tables to `.md` or `.txt`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let failed = |cause| RaceError::Save { path: path.into(), cause };
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt") => ReportFormat::Text(Style::new()),
            Some("json") => ReportFormat::Json,
            Some("csv") => ReportFormat::Csv,
            Some("md") => ReportFormat::Markdown,
            Some("svg") => ReportFormat::Svg,
            _ => {
                return Err(failed(io::Error::other(
                    "its name must end in .svg, .json, .csv, .md or .txt",
                )));
            }
        };
        fs::write(path, self.render(format)).map_err(failed)
    }

    #[doc(hidden)]
    pub fn render(&self, format: ReportFormat) -> String {
        let Self { machine, heats } = self;
        match format {
            ReportFormat::Text(header) => table::text(heats, machine, header),
            ReportFormat::Json => data::json(heats, machine),
            ReportFormat::Csv => data::csv(heats),
            ReportFormat::Markdown => table::markdown(heats, machine),
            ReportFormat::Svg => plot::draw(heats, machine),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.render(ReportFormat::Text(Style::new())).trim_end())
    }
}

#[cfg(test)]
mod tests {
    use hanoi_solvers::Strategy;
    use serde_json::{Value, json};

    use super::*;
    use crate::{Workload, heat::Outcome, samples::Samples};

    fn report() -> Report {
        let outcome = |name: &str, threads, repeats, seconds: [f64; 7]| Outcome {
            name: name.into(),
            choice: name.parse().ok(),
            threads,
            moves: 1000,
            samples: Samples { repeats, seconds: seconds.into() },
            checksum: 0xabc,
            memory: Some(64),
        };
        let heat = Heat {
            workload: Workload::Consume,
            disks: 20,
            range_moves: 1_048_575u32.into(),
            strategy_share: 1.0,
            outcomes: vec![
                outcome("recursive", 1, 1000, [0.004; 7]),
                outcome("recursive", 2, 1600, [0.004; 7]),
                outcome("=a|<b>", 1, 40_000, [0.002, 0.003, 0.003, 0.004, 0.005, 0.005, 0.008]),
                outcome(Strategy::Gray.name(), 1, 1000, [0.002; 7]),
            ],
            controls: Vec::new(),
            failures: vec![("slow".into(), "it ran out of time".into())],
        };
        let machine =
            Machine { processor: "Abacus".into(), cores: 2, compiler: "rustc", debug: true };
        Report { machine, heats: vec![heat] }
    }

    #[test]
    fn the_table_shows_ratios_scaling_and_every_caveat() {
        let text = report().to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        for expected in [
            "recursive 1 250 M 4.00 0.0% 1× 64 B",
            "recursive 2 400 M 2.50 0.0% 1.60× (1.60 to 1.60) 64 B 1.60× 80%",
            "! 25.0% 40.0× (20.0 to 80.0)",
            "Sampled: the first 1,000 of 1,048,575 moves.",
            "`slow` is out of the race: it ran out of time",
            "are noisy",
            "its figures mean nothing",
        ] {
            assert!(text.contains(expected), "{expected} in {text}");
        }
    }

    #[test]
    fn the_plot_says_what_the_table_says_for_one_size_and_for_several() {
        let mut report = report();
        let plot = report.render(ReportFormat::Svg);
        for expected in
            ["40.0× (20.0 to 80.0) !", "slow", "it ran out of time", "recursive, 2 threads"]
        {
            assert!(plot.contains(expected), "{expected} in {plot}");
        }
        report.heats.push(Heat { disks: 30, failures: Vec::new(), ..report.heats[0].clone() });
        let plot = report.render(ReportFormat::Svg);
        assert!(
            plot.contains("slow") && plot.contains("out at 20") && plot.contains("noisy"),
            "{plot}"
        );
    }

    #[test]
    fn strategies_that_hardly_ran_are_not_ranked() {
        let mut report = report();
        report.heats[0].strategy_share = 0.003;
        for shown in [report.to_string(), report.render(ReportFormat::Svg)] {
            assert!(
                shown.contains("only 0.3% of these moves") && !shown.contains("gray"),
                "{shown}"
            );
        }
    }

    #[test]
    fn the_data_keeps_its_released_keys_and_a_name_stays_text() {
        let csv = report().render(ReportFormat::Csv);
        let lines: Vec<&str> = csv.lines().collect();
        assert_eq!(
            lines[0],
            "strategy,workload,disks,threads,moves,repeats,sampled,moves_per_second,nanoseconds_per_move,\
             spread,baseline,ratio,ratio_uncertainty,speed_up,efficiency,memory_bytes,checksum,seconds,\
             ratio_low,ratio_high,strategy_share"
        );
        assert_eq!(
            lines[3],
            "'=a|<b>,consume,20,1,1000,40000,true,10000000000.0,0.1,0.25,recursive,40.0,40.0,,,64,00000abc,\
             0.002 0.003 0.003 0.004 0.005 0.005 0.008,20.0,80.0,1.0"
        );
        assert!(report().render(ReportFormat::Markdown).contains(r"| =a\|\<b\> |"));
        let json: Value = serde_json::from_str(&report().render(ReportFormat::Json)).unwrap();
        let (row, failure) = (&json["results"][2], &json["failures"][0]);
        assert_eq!((&row["strategy"], &row["seconds"][0]), (&json!("=a|<b>"), &json!(0.002)));
        assert_eq!(
            *failure,
            json!({"strategy": "slow", "disks": 20, "reason": "it ran out of time"})
        );
    }
}
