//! A position that is read is read again from both of its written forms.
#![no_main]

use hanoi_solvers::Names;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let from_zero = Names::new(["0", "é", "x", "y"]).unwrap().with_disks_from_zero();
    for names in [Names::letters(3).unwrap(), from_zero] {
        let Ok(position) = names.parse_position(text) else { continue };
        for written in [names.position(&position), format!("{:?}", names.stacks(&position))] {
            assert_eq!(names.parse_position(&written).as_ref(), Ok(&position));
        }
    }
});
