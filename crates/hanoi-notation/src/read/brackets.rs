//! Tells the brackets round a list from those round a move.

use super::token::{Kind, Token};

/// An item of a list closes its bracket within so many tokens.
pub const MAX_ITEM: usize = 200;

/// `#` and `//` begin a comment in a list or a table, or after a move. A planner's begins with `;`.
pub fn is_comment(tokens: &[Token], is_allowed: bool) -> bool {
    match tokens {
        [first, next, ..] if first.text == ";" => next.text == "(" && !is_allowed,
        [first, next, ..] if first.kind == Kind::Mark && is_allowed => {
            // A spreadsheet's `#N/A` is a cell.
            let is_cell =
                next.start == first.end() && next.text.chars().all(|c| c.is_ascii_uppercase());
            first.text == "//"
                || (first.text == "#"
                    && next.kind != Kind::Number
                    && !is_cell
                    && !next.is_mark(",;|"))
        }
        _ => false,
    }
}

/// The length of the bracket at the start, if it closes soon and holds no blank line.
pub fn group(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let mut own = tokens
        .iter()
        .take(MAX_ITEM)
        .take_while(|token| token.kind != Kind::LineEnd { is_blank: true });
    let closes = |token: &Token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0
    };
    own.position(closes).map(|close| close + 1)
}

/// Whether the token closes the list that the tokens before it are in.
pub fn ends_item(tokens: &[Token], at: usize) -> bool {
    let nearest = || {
        tokens[..at]
            .iter()
            .rev()
            .take(32)
            .find(|token| matches!(token.kind, Kind::Open | Kind::Close))
    };
    let is_close = tokens[at].kind == Kind::Close
        && nearest().is_none_or(|bracket| bracket.kind == Kind::Close);
    is_close || (tokens[at].kind == Kind::Open && tokens[at - 1].is_mark(","))
}

/// Whether a bracket's first item is a move in brackets, as in `[[1,0,2], …`, or a move and a comma,
/// or a move with another below it.
pub fn opens_list(tokens: &[Token]) -> bool {
    let [Token { kind: Kind::Open, text: bracket, .. }, rest @ ..] = tokens else { return false };
    let mut rest = rest;
    while rest.first().is_some_and(Token::ends_line) || is_comment(rest, true) {
        rest = &rest[rest.iter().position(Token::ends_line).map_or(rest.len(), |end| end + 1)..];
    }
    let name = usize::from(
        *bracket == "["
            && rest.first().is_some_and(|first| matches!(first.kind, Kind::Word(_)))
            && rest.get(1).is_some_and(|open| open.text == "(" && open.start == rest[0].end()),
    );
    if rest.get(name).is_some_and(|first| first.kind == Kind::Open) {
        let item = &rest[name + 1..rest.len().min(MAX_ITEM)];
        let item = item.iter().take_while(|token| !matches!(token.kind, Kind::Close | Kind::Stack));
        return item.filter(|token| token.is_value() || token.is_link()).nth(1).is_some()
            && rest[name + 1].kind != Kind::Open;
    } else if *bracket != "[" {
        return false;
    }
    let is_move = |item: &[Token]| {
        let is_pair =
            matches!(item, [a, b] if matches!(a.kind, Kind::Name(_)) && a.end() == b.start);
        is_pair
            || (item.iter().any(Token::is_link)
                && item.iter().filter(|token| token.is_value()).count() > 1)
    };
    let is_end = |it: &Token| {
        matches!(it.kind, Kind::Open | Kind::Close) || it.is_mark(",") || it.ends_line()
    };
    let mut items =
        rest[..rest.len().min(48)].split_inclusive(is_end).filter_map(<[_]>::split_last);
    let Some((end, first)) = items.next() else { return false };
    let has_next =
        end.is_mark(",") || (end.ends_line() && items.next().is_some_and(|(_, it)| is_move(it)));
    first.len() < 24 && is_move(first) && has_next
}
