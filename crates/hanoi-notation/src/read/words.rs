//! The few words that the reader knows. To it, every other word is only part of a line's shape.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    From,
    To,
    Disk,
    /// Several disks, which no single move is about.
    Disks,
    Step,
    Peg,
    /// Adds nothing to a move.
    Filler,
    /// Marks a line of a program.
    Code,
    /// Introduces the task, not its first move.
    Goal,
    Other,
}

pub fn sense(word: &str) -> Sense {
    match word.to_lowercase().as_str() {
        "from" | "source" | "src" | "origin" | "start" | "de" | "desde" | "depuis" | "von"
        | "vom" | "van" | "da" | "dal" | "origen" | "origem" | "origine" | "quelle" | "départ"
        | "из" | "с" | "со" | "откуда" | "从" | "從" => Sense::From,
        "to" | "onto" | "into" | "target" | "destination" | "dest" | "dst" | "end" | "à"
        | "vers" | "hacia" | "hasta" | "para" | "nach" | "zu" | "naar" | "destino" | "ziel"
        | "arrivée" | "на" | "куда" | "到" | "至" => Sense::To,
        "disk" | "disc" | "ring" | "plate" | "disco" | "disque" | "scheibe" | "schijf" | "dysk"
        | "диск" => Sense::Disk,
        "disks" | "discs" | "rings" | "plates" | "discos" | "disques" | "scheiben" => Sense::Disks,
        "step" | "turn" | "paso" | "passo" | "étape" | "schritt" | "zug" | "шаг" | "ход" => {
            Sense::Step
        }
        "peg" | "rod" | "pole" | "tower" | "stack" | "post" | "pillar" | "needle" | "pin"
        | "stick" | "spindle" | "column" | "torre" | "tour" | "turm" | "stab" => Sense::Peg,
        "the" | "and" | "then" | "next" | "now" | "finally" | "number" | "no" | "nr" | "num"
        | "id" | "index" => Sense::Filler,
        "def" | "return" | "yield" | "append" | "print" | "printf" | "println" => Sense::Code,
        "goal" | "task" | "example" | "format" | "solve" | "solving" => Sense::Goal,
        _ => Sense::Other,
    }
}

/// Names for three pegs that have a known order. Each peg has its synonyms.
pub struct Family {
    pub pegs: [&'static [&'static str]; 3],
    /// Whether the order is start, spare, goal, and not that of the row.
    pub by_role: bool,
}

const fn row(pegs: [&'static [&'static str]; 3]) -> Family {
    Family { pegs, by_role: false }
}

const fn roles(pegs: [&'static [&'static str]; 3]) -> Family {
    Family { pegs, by_role: true }
}

#[rustfmt::skip]
pub const FAMILIES: &[Family] = &[
    row([&["X"], &["Y"], &["Z"]]),
    row([&["P"], &["Q"], &["R"]]),
    row([&["L"], &["M", "C"], &["R"]]),
    row([&["I"], &["II"], &["III"]]),
    row([&["left"], &["middle", "center", "centre", "mid"], &["right"]]),
    row([&["first"], &["second", "middle"], &["third", "last"]]),
    row([&["one"], &["two"], &["three"]]),
    row([&["links"], &["mitte"], &["rechts"]]),
    row([&["gauche"], &["milieu", "centre"], &["droite"]]),
    row([&["izquierda"], &["centro", "medio"], &["derecha"]]),
    row([&["左"], &["中"], &["右"]]),
    row([&["甲"], &["乙"], &["丙"]]),
    roles([&["S"], &["A", "H", "I", "T", "V"], &["D", "E"]]),
    roles([&["S"], &["A", "H", "I", "V"], &["T"]]),
    roles([
        &["source", "src", "start", "origin", "initial", "beg", "begin", "origen", "origem", "quelle"],
        &["auxiliary", "aux", "auxillary", "auxilary", "spare", "helper", "help", "temp", "tmp", "temporary",
          "via", "intermediate", "inter", "buffer", "extra", "middle", "mid", "auxiliar", "hilf"],
        &["destination", "dest", "dst", "target", "goal", "end", "final", "finish", "destino", "ziel"],
    ]),
];

/// Whether a word could name a peg without `--labels`.
pub fn is_name(word: &str) -> bool {
    let mut names = FAMILIES.iter().flat_map(|family| family.pegs).flatten();
    matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic())
        || names.any(|name| name.eq_ignore_ascii_case(word))
}

/// Whether two words are the same, letter case aside.
pub fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
        || (!a.is_ascii() && !b.is_ascii() && a.to_lowercase() == b.to_lowercase())
}
