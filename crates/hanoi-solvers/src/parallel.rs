//! **Parallel is only scheduling.** Every strategy can start at any move, so a range is cut into chunks,
//! rayon's threads work on a batch of them at once, and the results are handed over in order.
//!
//! ```text
//! 3 disks, chunks of 2:   [1 2] [3 4] [5 6] [7]
//! ```
//!
//! It costs a seek a chunk, and memory for two batches. Choose it where the work on each move, such as
//! writing its number, costs more than handing the result over.

use rayon::prelude::*;

use crate::Moves;

/// Enough chunks in a batch that little time is lost waiting for its last one.
const CHUNKS_PER_THREAD: usize = 8;

impl Moves {
    /// Runs `work` on chunks of up to `most` moves, on the current rayon pool, and hands the results to
    /// `emit` in order until that fails.
    ///
    /// `work` is told how many moves of the range come before its chunk. At most 16 results a thread
    /// exist at a time.
    pub fn par_chunks<T: Send, E: Send>(
        self,
        most: u64,
        work: impl Fn(u64, Moves) -> T + Sync,
        mut emit: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut chunks = self.chunks(most).scan(0, |before: &mut u64, chunk| {
            let offset = *before;
            *before += u64::try_from(chunk.remaining()).expect("a chunk is short");
            Some((offset, chunk))
        });
        let batch_size = CHUNKS_PER_THREAD * rayon::current_num_threads();
        let mut finished = Vec::new();
        loop {
            let batch: Vec<_> = chunks.by_ref().take(batch_size).collect();
            if batch.is_empty() {
                return finished.into_iter().try_for_each(emit);
            }
            let batch = batch.into_par_iter().with_max_len(1);
            let (emitted, next) = rayon::join(
                || finished.into_iter().try_for_each(&mut emit),
                || batch.map(|(offset, chunk)| work(offset, chunk)).collect(),
            );
            emitted?;
            finished = next;
        }
    }
}
