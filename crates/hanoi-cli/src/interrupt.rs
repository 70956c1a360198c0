//! Ctrl-C and its kin, put off for as long as it takes to stop in good order.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts::TERM_SIGNALS, flag, low_level};

#[derive(Default)]
struct Flags {
    at_once: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags::default();
    for &signal in TERM_SIGNALS {
        // Without a handler the signal just takes effect at once.
        let _ = flag::register_conditional_default(signal, Arc::clone(&flags.at_once));
        let _ = flag::register_usize(signal, Arc::clone(&flags.signal), signal as usize);
    }
    flags
});

/// While this lives, a signal to stop is only noted. It ends the process when this is dropped.
pub struct Deferred(());

impl Deferred {
    pub fn begin() -> Self {
        FLAGS.at_once.store(false, SeqCst);
        Self(())
    }

    pub fn is_pending(&self) -> bool {
        FLAGS.signal.load(SeqCst) != 0
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        FLAGS.at_once.store(true, SeqCst);
        if self.is_pending() {
            let _ = low_level::emulate_default_handler(FLAGS.signal.load(SeqCst) as i32);
        }
    }
}
