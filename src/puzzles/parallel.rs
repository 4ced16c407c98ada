//! Runs numbered jobs on several threads and collects their results in order, so that no answer depends on the
//! number of threads.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use super::meter::{TICK, WorkMeter};
use crate::interrupt::{Interrupt, Interruptible};

const REPORT_INTERVAL: Duration = Duration::from_millis(4);

/// What the workers and the calling thread share.
#[derive(Default)]
struct SharedState {
    next_job: AtomicU64,
    /// The work that the calling thread has not reported yet.
    ticks: AtomicU64,
    is_cancelled: AtomicBool,
}

/// Runs jobs `0..jobs` and hands their results to `collect`, in order, until that breaks. Each thread
/// makes its own worker, which can keep its buffers from job to job.
pub(super) fn run<R, W>(
    threads: usize,
    jobs: u64,
    meter: &mut WorkMeter,
    new_worker: impl Fn() -> W + Sync,
    mut collect: impl FnMut(R, &mut WorkMeter) -> ControlFlow<()>,
) -> Interruptible
where
    R: Send,
    W: FnMut(u64, &mut WorkMeter) -> Interruptible<R>,
{
    let threads = jobs.min(threads as u64);
    if threads > 1 {
        let shared = &SharedState::default();
        let new_worker = &new_worker;
        let ending = thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            let started = (0..threads)
                .map_while(|_| {
                    let sender = sender.clone();
                    let caller = thread::current();
                    let work = move || {
                        shared.work(jobs, new_worker(), &sender);
                        drop(sender);
                        caller.unpark();
                    };
                    thread::Builder::new().spawn_scoped(scope, work).ok()
                })
                .count();
            drop(sender);
            let ending = (started > 0).then(|| shared.gather(&results, meter, &mut collect));
            shared.is_cancelled.store(true, Relaxed);
            ending
        });
        // If the system refused every thread, this one does the work.
        if let Some(ending) = ending {
            return ending;
        }
    }
    let mut worker = new_worker();
    for job in 0..jobs {
        if collect(worker(job, meter)?, meter).is_break() {
            break;
        }
    }
    Ok(())
}

/// Adds up the counts of some jobs. For the progress reports, they have the numbers `jobs` out of `all`.
/// The sum cannot overflow: the largest is of the queens, who have fewer than 32! < 2¹¹⁸ solutions.
pub(super) fn add_up<W: FnMut(u64, &mut WorkMeter) -> Interruptible<u128>>(
    threads: usize,
    jobs: Range<u64>,
    all: u64,
    meter: &mut WorkMeter,
    new_worker: impl Fn() -> W + Sync,
) -> Interruptible<u128> {
    let (mut total, mut done) = (0, jobs.start);
    let add = |count: u128, meter: &mut WorkMeter| {
        total += count;
        done += 1;
        meter.reached(done, all);
        ControlFlow::Continue(())
    };
    run(threads, jobs.end - jobs.start, meter, new_worker, add)?;
    Ok(total)
}

impl SharedState {
    fn work<R>(
        &self,
        jobs: u64,
        mut worker: impl FnMut(u64, &mut WorkMeter) -> Interruptible<R>,
        results: &Sender<(u64, R)>,
    ) {
        let interrupt = Interrupt::new(|progress| {
            self.ticks.fetch_add(progress.work / TICK, Relaxed);
            self.is_cancelled.load(Relaxed)
        });
        let mut meter = WorkMeter::new(&interrupt);
        while !self.is_cancelled.load(Relaxed) {
            let job = self.next_job.fetch_add(1, Relaxed);
            if job >= jobs || !worker(job, &mut meter).is_ok_and(|result| results.send((job, result)).is_ok()) {
                break;
            }
        }
        interrupt.finish();
    }

    /// Runs on the caller's thread, which alone may ask the caller's interrupt and collect the results.
    fn gather<R>(
        &self,
        results: &Receiver<(u64, R)>,
        meter: &mut WorkMeter,
        collect: &mut impl FnMut(R, &mut WorkMeter) -> ControlFlow<()>,
    ) -> Interruptible {
        let mut early = BTreeMap::new();
        let mut awaited = 0;
        loop {
            match results.try_recv() {
                Ok((job, result)) => drop(early.insert(job, result)),
                Err(TryRecvError::Empty) => {
                    // Waking for every result would take a core away from the workers.
                    meter.ask()?;
                    thread::park_timeout(REPORT_INTERVAL);
                }
                Err(TryRecvError::Disconnected) => {
                    return meter.work(self.ticks.swap(0, Relaxed));
                }
            }
            while let Some(result) = early.remove(&awaited) {
                awaited += 1;
                if collect(result, meter).is_break() {
                    return Ok(());
                }
            }
            meter.work(self.ticks.swap(0, Relaxed))?;
        }
    }
}
