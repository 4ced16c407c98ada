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
use crate::interrupt::{Interrupt, Interruptible, block_on};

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
///
/// Only jobs on the calling thread pause. Other threads borrow from this call, so it blocks until they end.
pub(super) async fn run<R, W>(
    threads: usize,
    jobs: u64,
    meter: &mut WorkMeter<'_>,
    new_worker: impl Fn() -> W + Sync,
    mut collect: impl FnMut(R, &mut WorkMeter) -> ControlFlow<()>,
) -> Interruptible
where
    R: Send,
    W: AsyncFnMut(u64, &mut WorkMeter) -> Interruptible<R>,
{
    let (mut worker, mut has_threads) = (new_worker(), jobs > 1 && threads > 1);
    for job in 0..jobs {
        // The steps of a search must be shown in their order.
        if has_threads && !meter.shows_steps() {
            match run_on_threads(threads, job..jobs, meter, &new_worker, &mut collect) {
                Some(ending) => return ending,
                None => has_threads = false,
            }
        }
        if collect(worker(job, meter).await?, meter).is_break() {
            break;
        }
        meter.pause().await;
    }
    Ok(())
}

/// Runs the jobs as [`run`] does, but on new threads. The result is `None` if the system refused every thread.
fn run_on_threads<R: Send, W: AsyncFnMut(u64, &mut WorkMeter) -> Interruptible<R>>(
    threads: usize,
    jobs: Range<u64>,
    meter: &mut WorkMeter,
    new_worker: &(impl Fn() -> W + Sync),
    collect: &mut impl FnMut(R, &mut WorkMeter) -> ControlFlow<()>,
) -> Option<Interruptible> {
    let shared = &SharedState { next_job: jobs.start.into(), ..SharedState::default() };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let started = (0..(jobs.end - jobs.start).min(threads as u64))
            .map_while(|_| {
                let sender = sender.clone();
                let caller = thread::current();
                let work = move || {
                    shared.work(jobs.end, new_worker(), &sender);
                    drop(sender);
                    caller.unpark();
                };
                thread::Builder::new().spawn_scoped(scope, work).ok()
            })
            .count();
        drop(sender);
        let ending = (started > 0).then(|| shared.gather(jobs.start, &results, meter, collect));
        shared.is_cancelled.store(true, Relaxed);
        ending
    })
}

/// Adds up the counts of some jobs. For the progress reports, they have the numbers `jobs` out of `all`.
/// The sum cannot overflow: the largest is of the queens, who have fewer than 32! < 2¹¹⁸ solutions.
pub(super) async fn add_up<W: AsyncFnMut(u64, &mut WorkMeter) -> Interruptible<u128>>(
    threads: usize,
    jobs: Range<u64>,
    all: u64,
    meter: &mut WorkMeter<'_>,
    new_worker: impl Fn() -> W + Sync,
) -> Interruptible<u128> {
    let (mut total, mut done) = (0, jobs.start);
    let add = |count: u128, meter: &mut WorkMeter| {
        total += count;
        done += 1;
        meter.reached(done, all);
        ControlFlow::Continue(())
    };
    run(threads, jobs.end - jobs.start, meter, new_worker, add).await?;
    Ok(total)
}

impl SharedState {
    fn work<R>(
        &self,
        jobs: u64,
        mut worker: impl AsyncFnMut(u64, &mut WorkMeter) -> Interruptible<R>,
        results: &Sender<(u64, R)>,
    ) {
        let interrupt = Interrupt::new(|progress| {
            self.ticks.fetch_add(progress.work / TICK, Relaxed);
            self.is_cancelled.load(Relaxed)
        });
        let mut meter = WorkMeter::new(&interrupt);
        while !self.is_cancelled.load(Relaxed) {
            let job = self.next_job.fetch_add(1, Relaxed);
            if job >= jobs || !block_on(worker(job, &mut meter)).is_ok_and(|result| results.send((job, result)).is_ok())
            {
                break;
            }
        }
        interrupt.finish();
    }

    /// Runs on the caller's thread, which alone may ask the caller's interrupt and collect the results.
    fn gather<R>(
        &self,
        mut awaited: u64,
        results: &Receiver<(u64, R)>,
        meter: &mut WorkMeter,
        collect: &mut impl FnMut(R, &mut WorkMeter) -> ControlFlow<()>,
    ) -> Interruptible {
        let mut early = BTreeMap::new();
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
