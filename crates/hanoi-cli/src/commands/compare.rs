use std::{path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use hanoi_solvers::internal::Choice;
use hanoi_solvers::{BigUint, Plan, Strategy};

use crate::args::puzzle::{PuzzleOptions, Setup};
use crate::args::strategy;
use crate::args::{number, range::RangeArgs, report};
use crate::output::{self, progress::Progress, target::folder_of};
use crate::race::report::{Machine, Report};
use crate::race::workload::{Course, Workload};
use crate::race::{Entry, Heat, controlled_threads, plot, program, turns};

const DEFAULT_DISKS: u32 = 22;
/// Users' programs print every move, often from Python.
const DEFAULT_DISKS_FOR_PROGRAMS: u32 = 16;
/// Above this many positions the search would take everyone's time, so it runs only when named.
const SMALL_SEARCH: usize = 3usize.pow(10);
/// What a slow strategy takes for a move. The window follows from this guess and not from a measurement,
/// so that the same command always runs the same moves.
const SLOW_MOVE_SECONDS: f64 = if cfg!(debug_assertions) { 40e-9 } else { 5e-9 };

/// Race the strategies, or your own programs
#[derive(clap::Args)]
// clap prints {n} as a line break, unless an empty style stands within it.
#[command(after_help = "Examples:
  hanoi compare
  hanoi compare 10 15 20 25 --workload generate -o growth.svg -o growth.md
  hanoi compare 64 -j 1,2 --workload consume
  hanoi compare 16 --command 'python3 mine.py {\x1b[mn}'")]
pub struct Args {
    /// Numbers of disks; several show growth [default: 22, or 16 with --command]
    #[arg(value_name = "N", value_delimiter = ',', value_parser = number::disks)]
    disks: Vec<u32>,
    /// Who runs [default: all, and `search` on small towers]
    #[arg(
        short,
        long,
        value_name = "S,S",
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "Race", value_parser = crate::args::strategy::choice()
    )]
    strategy: Vec<Choice>,
    /// Run every strategy on each of these [default: 1, and all cores for `parallel`]
    #[arg(short = 'j', long, value_name = "T,T", value_delimiter = ',', value_parser = strategy::threads, help_heading = "Race")]
    threads: Vec<usize>,
    /// What is timed [default: all]
    #[arg(
        long,
        value_name = "W,W",
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "Race"
    )]
    workload: Vec<Workload>,
    #[arg(
        help = "A shell command to check, and to time beside `hanoi solve`. It gets N as {\x1b[mn} and on standard input"
    )]
    #[arg(long, help_heading = "Race")]
    command: Vec<String>,
    /// The time for the whole run; five samples are taken even if they need more
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = "Race")]
    time: Duration,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    range: RangeArgs,
    /// The format of standard output, and of a file whose extension names none [default: text]
    #[arg(short, long, ignore_case = true, help_heading = "Output")]
    format: Option<Format>,
    /// Also write FILE (.json, .csv, .md, or .svg for the plot); may be repeated
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,
}

#[derive(ValueEnum, Clone, Copy)]
enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    Svg,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .context("it must be a number of seconds from 0.001 to 86400")
}

pub fn run(args: Args) -> Result<ExitCode> {
    let files = args.files()?;
    let setups = args.setups()?;
    let plans = setups.iter().map(Setup::plan).collect::<Result<Vec<_>>>()?;
    let lineups = plans.iter().map(|plan| args.lineups(plan)).collect::<Vec<_>>();
    for choice in &args.strategy {
        let runs = lineups
            .iter()
            .flatten()
            .flat_map(|(_, entries)| entries)
            .any(|entry| entry.0 == *choice);
        let reason = match *choice {
            _ if runs => continue,
            Choice::Sequential(Strategy::Search) if args.workload != [Workload::Seek] => format!(
                "it races on small towers, of {} disks at most on three pegs",
                Strategy::Search.max_disks()
            ),
            Choice::Sequential(strategy) if !plans[0].has_work_for(strategy) => {
                "it moves towers under the classic rule".into()
            }
            _ => "`seek` runs on one thread, and not with `search` or `parallel`".into(),
        };
        bail!("`{choice}` has nothing to run: {reason}");
    }
    let runners = |entries: &[Entry]| (entries.len() + controlled_threads(entries).len()) as u32;
    let program_runners = if args.command.is_empty() { 0 } else { args.command.len() as u32 + 1 };
    let all_runners = lineups.iter().flatten().map(|(_, entries)| runners(entries)).sum::<u32>()
        + program_runners * plans.len() as u32;
    ensure!(
        all_runners > 0,
        "nobody can run this: `seek` needs a strategy that seeks, on one thread"
    );
    let share = args.time / all_runners;
    let window = ((share / turns::PLANNED_TURNS).as_secs_f64() / SLOW_MOVE_SECONDS)
        .clamp(65_536.0, 3e7) as u64;

    let mut courses = Vec::new();
    for (setup, plan) in setups.iter().zip(plans) {
        let range = args.range.within(plan.length())?;
        ensure!(
            range.count != BigUint::ZERO,
            "there are no moves to time with {} disks in this range",
            plan.puzzle().disks()
        );
        courses.push(Course::new(plan, &setup.names, range, 1 << window.ilog2()));
    }
    let mut progress = Progress::new(&args.time.as_millis().into(), "");
    let mut heats = Vec::new();
    for ((setup, course), lineups) in setups.iter().zip(&courses).zip(lineups) {
        for (workload, entries) in lineups {
            heats.push(Heat::run(
                course,
                workload,
                &entries,
                share * runners(&entries),
                &mut progress,
            )?);
        }
        if program_runners > 0 {
            heats.push(program::race(
                setup,
                &course.plan,
                &args.command,
                share * program_runners,
                &mut progress,
            )?);
        }
    }
    drop(progress);

    let report = Report { machine: Machine::this(), heats };
    let render = |format| match format {
        Format::Text => report.text(),
        Format::Json => report.json(),
        Format::Csv => report.csv(),
        Format::Markdown => report.markdown(),
        Format::Svg => plot::draw(&report),
    };
    let format = args.format.unwrap_or(Format::Text);
    let failures: Vec<_> = report.heats.iter().flat_map(|heat| &heat.failures).collect();
    if !matches!(format, Format::Text | Format::Markdown) {
        failures.iter().for_each(|failure| output::note(&failure.to_string()));
        if report.machine.debug {
            output::note(&report.machine.describe());
        }
    }
    // Everything is tried, so that one failed write does not lose the whole run.
    let mut written: Vec<_> = files
        .iter()
        .map(|(path, format)| output::write_result(Some(path), &render(*format)))
        .collect();
    written.push(output::write_result(None, &render(format)));
    written.into_iter().collect::<Result<()>>()?;
    Ok(ExitCode::from(u8::from(!failures.is_empty())))
}

impl Args {
    /// The files and their formats, checked before any time is spent.
    fn files(&self) -> Result<Vec<(PathBuf, Format)>> {
        let files = self.output.iter().filter_map(|path| report::named_file(path)).map(|path| {
            ensure!(
                folder_of(path).is_dir(),
                "cannot write {}: its folder does not exist",
                path.display()
            );
            ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
            let named = report::format_of_extension(path).is_some();
            Ok((
                path.to_owned(),
                report::choose_format(self.format.filter(|_| !named), Some(path))?,
            ))
        });
        files.collect()
    }

    fn setups(&self) -> Result<Vec<Setup>> {
        if !self.command.is_empty() && self.range.is_given() {
            bail!("--command times whole solutions: leave out the range");
        }
        let default =
            if self.command.is_empty() { DEFAULT_DISKS } else { DEFAULT_DISKS_FOR_PROGRAMS };
        self.puzzle.setups(&distinct(&self.disks), default)
    }

    /// Who runs each workload on this plan.
    fn lineups(&self, plan: &Plan) -> Vec<(Workload, Vec<Entry>)> {
        if !self.command.is_empty() && self.strategy.is_empty() && self.workload.is_empty() {
            return Vec::new();
        }
        let most_positions = if self.strategy.is_empty() {
            SMALL_SEARCH
        } else {
            hanoi_solvers::SEARCH_LIMIT as usize
        };
        let positions = plan.puzzle().pegs().saturating_pow(plan.puzzle().disks());
        let can_run = |choice: &Choice| match *choice {
            Choice::Parallel => true,
            Choice::Sequential(Strategy::Search) => {
                positions <= most_positions && !Plan::needs_search(plan.puzzle())
            }
            Choice::Sequential(strategy) => plan.has_work_for(strategy),
        };
        let choices =
            distinct(if self.strategy.is_empty() { Choice::all() } else { &self.strategy });
        let entries = choices.into_iter().filter(can_run).flat_map(|choice| {
            let usual = [choice.usual_threads()];
            distinct(if self.threads.is_empty() { &usual } else { &self.threads })
                .into_iter()
                .map(move |threads| (choice, threads))
        });
        let workloads = distinct(if self.workload.is_empty() {
            Workload::value_variants()
        } else {
            &self.workload
        });
        let lineup = |workload: Workload| {
            (
                workload,
                entries
                    .clone()
                    .filter(|&(choice, threads)| workload.suits(choice, threads))
                    .collect::<Vec<_>>(),
            )
        };
        workloads.into_iter().map(lineup).filter(|(_, entries)| !entries.is_empty()).collect()
    }
}

fn distinct<T: Copy + PartialEq>(items: &[T]) -> Vec<T> {
    let is_first = |&(index, item): &(usize, &T)| !items[..index].contains(item);
    items.iter().enumerate().filter(is_first).map(|(_, item)| *item).collect()
}
