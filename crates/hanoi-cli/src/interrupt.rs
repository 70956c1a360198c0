//! Ctrl-C and its kin, put off for as long as it takes to stop in good order.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use signal_hook::{consts, flag, low_level};

/// The signals that ask us to stop, without those that we were started to ignore, as by `nohup` or by
/// `&` in a script.
pub fn stop_signals() -> impl Iterator<Item = c_int> {
    #[cfg(unix)]
    let hang_up = [consts::SIGHUP];
    #[cfg(not(unix))]
    let hang_up = [];
    consts::TERM_SIGNALS.iter().copied().chain(hang_up).filter(|&signal| !is_ignored(signal))
}

/// Neither the standard library nor `signal-hook` can ask this.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and a call with no new action only writes the old one.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn is_ignored(_: c_int) -> bool {
    false
}

#[derive(Default)]
struct Flags {
    at_once: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
    deferrers: Mutex<usize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags::default();
    for signal in stop_signals() {
        // Without a handler the signal just takes effect at once.
        let _ = flag::register_conditional_default(signal, Arc::clone(&flags.at_once));
        let _ = flag::register_usize(signal, Arc::clone(&flags.signal), signal as usize);
    }
    flags
});

fn deferrers() -> MutexGuard<'static, usize> {
    FLAGS.deferrers.lock().expect("no thread panics while it counts")
}

/// While one of these lives, a signal to stop is only noted. It ends the process when the last is dropped.
pub struct Deferred(());

impl Deferred {
    pub fn begin() -> Self {
        let mut deferrers = deferrers();
        *deferrers += 1;
        FLAGS.at_once.store(false, SeqCst);
        Self(())
    }

    pub fn is_pending(&self) -> bool {
        FLAGS.signal.load(SeqCst) != 0
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        let mut deferrers = deferrers();
        *deferrers -= 1;
        FLAGS.at_once.store(*deferrers == 0, SeqCst);
        if *deferrers == 0 && self.is_pending() {
            let _ = low_level::emulate_default_handler(FLAGS.signal.load(SeqCst) as c_int);
        }
    }
}
