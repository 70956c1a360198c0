//! Takes the input from its bytes to the list that counts.

use std::io::{self, Read};

use super::finder::Finder;
use super::head::Rank;
use super::list::{self, List};
use super::memo::{LOOKAHEAD, Meaning};
use super::replay::{Replay, Stop};
use super::report::{self, Fault, Judgement};
use super::source::{MAX_LINE, Source};
use super::split::{Event, Splitter};
use super::{Judge, binary};

const NO_LIST: &str = "no list of moves was found; if there is one, name its pegs with --labels or give its \
                       spelling with --template";

pub fn read(input: impl Read, judge: &Judge) -> io::Result<Judgement> {
    let mut decoding = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let mut source = Source::new(decoding.utf8_passthru(true).strip_bom(true).build(input));
    source.fill(MAX_LINE)?;
    if judge.template.is_none() && binary::is_moves(source.window(), judge) {
        return binary::read(source, judge);
    } else if binary::is_junk(source.window()) {
        return Ok(Judgement::unreadable(
            "it is neither text nor `-f binary`: save it as plain text".into(),
        ));
    }
    let mut reader = Reader::new(judge);
    loop {
        reader.read_known(&mut source)?;
        source.fill(MAX_LINE + 1)?;
        if source.window().is_empty() {
            return Ok(reader.finish());
        }
        reader.read_one(&mut source);
    }
}

struct Reader<'j> {
    judge: &'j Judge,
    splitter: Splitter,
    lines: Finder<'j>,
    /// The bracketed list that is open, and its first line.
    items: Option<(Finder<'j>, u64)>,
    /// The last bracketed list that held moves.
    bracketed: Option<Result<List<'j>, Fault>>,
}

impl<'j> Reader<'j> {
    fn new(judge: &'j Judge) -> Self {
        let splitter = Splitter::new(judge.template.is_none());
        Self { judge, splitter, lines: Finder::new(judge, false), items: None, bracketed: None }
    }

    /// The fast way: plays lines for as long as the current list has seen them before.
    fn read_known(&mut self, source: &mut Source<impl Read>) -> io::Result<()> {
        let Some((list, splitter)) = self.running() else { return Ok(()) };
        while let Some(memo) = &list.memo {
            source.fill(4 * LOOKAHEAD)?;
            let known = memo.play(source.window(), &mut list.replay, splitter.line);
            if source.take(known.bytes).is_empty() {
                break;
            }
            list.lines += known.line_ends.saturating_sub(known.drawings + known.blank_lines);
            splitter.line += known.line_ends;
            splitter.blank_lines += known.blank_lines;
        }
        Ok(())
    }

    /// The slow way, which teaches the fast one.
    fn read_one(&mut self, source: &mut Source<impl Read>) {
        let Splitter { line, blank_lines, .. } = self.splitter;
        let may_recur = self.splitter.is_between_moves();
        let (event, length) = self.splitter.next(source.window());
        let is_piece = matches!(event, Event::Line(_) | Event::Item(_));
        self.take(event);
        let bytes = source.take(length);
        if let Some((list, splitter)) = self.running().filter(|_| may_recur) {
            if !is_piece {
                list.last = (splitter.blank_lines > blank_lines).then_some((Meaning::Blank, None));
            }
            list.remember(bytes, splitter.line - line);
        }
    }

    /// The list whose next move would come here.
    fn running(&mut self) -> Option<(&mut List<'j>, &mut Splitter)> {
        let list = self.items.as_mut().map_or(&mut self.lines, |(items, _)| items).running()?;
        (self.splitter.is_between_moves() && !list.is_mid_move())
            .then_some((list, &mut self.splitter))
    }

    fn take(&mut self, event: Event) {
        match (event, &mut self.items) {
            (Event::Line(piece), _) => self.lines.push(piece),
            (Event::Open, items) => {
                *items = Some((Finder::new(self.judge, true), self.splitter.line))
            }
            (Event::Item(piece), Some((items, _))) => items.push(piece),
            (Event::Broken(piece), Some((items, _))) => {
                items.flush();
                if let Some((_, list)) = &mut items.found {
                    list.doubt.get_or_insert(list::unreadable(&piece.text, piece.line));
                }
            }
            (Event::Close { is_cut }, _) => self.close(is_cut),
            (Event::Forget, _) => {
                (self.lines, self.bracketed) = (Finder::new(self.judge, false), None)
            }
            _ => {}
        }
    }

    fn close(&mut self, is_cut: bool) {
        let Some((mut items, first_line)) = self.items.take() else { return };
        items.flush();
        let line = self.splitter.line;
        if let Some((_, mut list)) = items.found {
            list.lines = line - first_line + u64::from(self.splitter.is_mid_line || is_cut);
            list.memo = None;
            if is_cut {
                list.replay.stop.get_or_insert(Stop::Cut { line });
            }
            self.bracketed = Some(Ok(list));
        } else if let Some((_, fault)) = items.complaint.filter(|_| self.bracketed.is_none()) {
            self.bracketed = Some(Err(fault));
        }
    }

    fn finish(mut self) -> Judgement {
        self.close(false);
        self.lines.flush();
        let Finder { found, complaint, .. } = self.lines;
        let complaint =
            complaint.filter(|(rank, _)| found.as_ref().is_none_or(|(other, _)| rank >= other));
        let written = complaint
            .map(|(rank, fault)| (rank, Err(fault)))
            .or(found.map(|(rank, list)| (rank, Ok(list))));
        let candidates =
            written.into_iter().chain(self.bracketed.map(|list| (Rank::Structure, list)));
        let last = candidates.max_by_key(|(rank, list)| {
            (*rank, list.as_ref().map_or_else(|fault| fault.line, |list| Some(list.first_line)))
        });
        let Splitter { line, blank_lines, is_mid_line, .. } = self.splitter;
        let lines = (line - u64::from(!is_mid_line)).saturating_sub(blank_lines);
        let unread = |outcome| Judgement { outcome, read_as: None, skipped_lines: lines };
        match last.map(|(_, list)| list) {
            Some(Ok(list)) => Judgement {
                read_as: Some(report::read_as(&list.spelling.to_string(), &list.replay.names)),
                skipped_lines: lines.saturating_sub(list.lines),
                outcome: list.replay.finish(),
            },
            Some(Err(fault)) => unread(Err(fault)),
            None if self.judge.needs_no_moves() => {
                unread(Replay::new(self.judge, self.judge.names.clone()).finish())
            }
            None if lines == 0 => unread(Err(Fault::new("it is empty"))),
            None if self.judge.template.is_some() => {
                unread(Err(Fault::new("no line fits --template")))
            }
            None => unread(Err(Fault::new(NO_LIST))),
        }
    }
}
