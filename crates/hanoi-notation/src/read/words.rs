//! The few words that the reader knows. Any other word only tells one wording from another.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What an operand is in its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    From,
    To,
    Via,
    Disk,
    Step,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sense {
    Cue(Cue),
    /// Another word for a peg.
    Peg,
    /// It adds nothing to a move.
    Filler,
    /// It names the smallest disk.
    Smallest,
    /// Several disks, which no single move is about.
    Disks,
    /// At the start of a line, it introduces the task or a call of the recursion.
    Task,
    /// It marks a line of a program.
    Code,
    #[default]
    Other,
}

#[rustfmt::skip]
const SENSES: &[(Sense, &str)] = &[
    (Sense::Cue(Cue::From), "from source src origin start de desde depuis von vom van da dal origen origem origine \
        quelle départ из с со откуда 从 從"),
    (Sense::Cue(Cue::To), "to onto into target destination dest dst end rightarrow à vers hacia hasta para nach zu \
        naar destino ziel arrivée на куда 到 至"),
    (Sense::Cue(Cue::Via), "via using through aux auxiliary spare helper über usando через"),
    (Sense::Cue(Cue::Disk), "disk disc ring plate piece size disco disque scheibe schijf dysk диск"),
    (Sense::Cue(Cue::Step), "step turn paso passo étape schritt zug шаг ход"),
    (Sense::Peg, "peg rod pole tower stack post pillar needle pin stick spindle column torre tour turm stab 柱"),
    (Sense::Filler, "the and then next now finally lastly number no nr num id index top topmost upper small largest \
        large biggest big bottom medium"),
    (Sense::Smallest, "smallest"),
    (Sense::Disks, "disks discs rings plates discos disques scheiben"),
    (Sense::Task, "goal task example format solve solving call calling entering leaving returning"),
    (Sense::Code, "def return yield append print printf println cout void n-1"),
];

/// Names for three pegs in the order of the row. Each peg has its synonyms.
pub const ROWS: &[[&str; 3]] = &[
    ["X", "Y", "Z"],
    ["P", "Q", "R"],
    ["L", "M C", "R"],
    ["I", "II", "III"],
    ["left", "middle center centre mid", "right"],
    ["first", "second middle", "third last"],
    ["one", "two", "three"],
    ["links", "mitte", "rechts"],
    ["gauche", "milieu centre", "droite"],
    ["izquierda", "centro medio", "derecha"],
    ["左", "中", "右"],
    ["甲", "乙", "丙"],
];

/// Names for the start, the spare peg and the goal.
pub const ROLES: &[[&str; 3]] = &[
    ["S", "A H I T V", "D E"],
    ["S", "A H I V", "T"],
    [
        "source src start origin initial beg begin origen origem quelle",
        "auxiliary aux auxillary auxilary spare helper help temp tmp temporary via intermediate inter \
         buffer extra middle mid auxiliar hilf",
        "destination dest dst target goal end final finish destino ziel",
    ],
];

/// What programs print for a missing value. It is a name, so that a move with it is a wrong move, and not prose.
const NOTHING: &str = "null nil none undefined nan";

/// A word's sense, and whether it can also name a peg, as `source` can.
pub fn look_up(word: &str) -> (Sense, bool) {
    static WORDS: LazyLock<FxHashMap<Option<u128>, (Sense, bool)>> = LazyLock::new(|| {
        let mut words = FxHashMap::<_, (Sense, bool)>::default();
        for (sense, list) in SENSES {
            list.split(' ').for_each(|word| words.entry(key(word)).or_default().0 = *sense);
        }
        let names =
            ROWS.iter().chain(ROLES).flatten().chain([&NOTHING]).flat_map(|names| names.split(' '));
        // The letter `n` is nearly always the number of disks.
        let letters = ('a'..='z').filter(|&letter| letter != 'n').map(String::from);
        for name in names.map(String::from).chain(letters) {
            words.entry(key(&name)).or_default().1 = true;
        }
        words
    });
    WORDS.get(&key(word)).copied().unwrap_or((Sense::Other, word == "N"))
}

/// The bytes of a word in lower case, as one number. No known word is too long for that.
fn key(word: &str) -> Option<u128> {
    let pack = |word: &str| {
        let add = |key, byte: u8| key << 8 | u128::from(byte.to_ascii_lowercase());
        (word.len() <= 16).then(|| word.bytes().fold(0, add))
    };
    if word.is_ascii() { pack(word) } else { pack(&word.to_lowercase()) }
}

/// Whether two words are the same, letter case aside.
#[inline(always)]
pub fn same(a: &str, b: &str) -> bool {
    if a.len() != b.len() {
        return false;
    }
    match a.bytes().zip(b.bytes()).find(|(a, b)| a != b && !a.eq_ignore_ascii_case(b)) {
        None => true,
        Some((byte, _)) => !byte.is_ascii() && a.to_lowercase() == b.to_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_known_in_any_case() {
        assert_eq!(look_up("ОТКУДА"), (Sense::Cue(Cue::From), false));
        assert_eq!(look_up("Target"), (Sense::Cue(Cue::To), true));
        assert_eq!(look_up("Wolkenkratzerspitze"), (Sense::Other, false));
        assert_eq!([look_up("N").1, look_up("n").1], [true, false]);
        assert_eq!([same("Étape", "éTAPE"), same("étape", "ètape")], [true, false]);
    }
}
