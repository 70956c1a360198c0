use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "The same calls, on a stack of one's own",
    idea: "A frame is a call that has begun but still owes its middle move. Pop one, make its move, and \
           begin its second half: that pushes the half, the half's first half, and so on down to one disk.",
    cost: "A push and a pop a move, and at most a frame for each disk.",
    choose: "Where the work must pause between moves, or the language has no recursion.",
    legend: "n:X→Y is a frame that moves n disks from X to Y. The last one is popped.",
    account,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(State::Stack { frames, .. }) = step.state() else { return None };
    let (top, disk) = (*frames.last()?, words.disk(step.made.disk()));
    let then = match top.split()? {
        (.., after) if after.disks() > 0 => {
            format!("Then its second half, {}, begins.", words.frame(after))
        }
        _ => "It has no second half.".into(),
    };
    Some(Account {
        facts: vec![("frames", words.frames(frames))],
        reason: format!(
            "The top frame, {}, is popped and moves disk {disk}. {then}",
            words.frame(top)
        ),
        data: json!({"frames": words.calls_as_json(frames)}),
    })
}
