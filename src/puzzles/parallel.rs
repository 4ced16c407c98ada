//! Numbered jobs on several threads, with their results in order, so that no answer depends on the
//! number of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use super::progress::{Progress, StepCounter, Stopped, UNLIMITED};

const REPORT_INTERVAL: Duration = Duration::from_millis(4);

/// What the workers and the calling thread share.
#[derive(Default)]
struct Team {
    next_job: AtomicU64,
    steps: AtomicU64,
    dismissed: AtomicBool,
}

/// Runs jobs `0..jobs` and hands their results to `collect`, in order, until it breaks. Each thread
/// makes its own worker, which can keep its buffers from job to job.
pub(super) fn run<R, W>(
    threads: usize,
    jobs: u64,
    meter: &mut StepCounter,
    new_worker: impl Fn() -> W + Sync,
    mut collect: impl FnMut(R, &mut StepCounter) -> ControlFlow<()>,
) -> Result<(), Stopped>
where
    R: Send,
    W: FnMut(u64, &mut StepCounter) -> Result<R, Stopped>,
{
    let threads = jobs.min(threads as u64);
    if threads > 1 {
        let team = &Team::default();
        let new_worker = &new_worker;
        let ending = thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            let started = (0..threads)
                .map_while(|_| {
                    let sender = sender.clone();
                    let leader = thread::current();
                    let work = move || {
                        team.work(jobs, new_worker(), &sender);
                        drop(sender);
                        leader.unpark();
                    };
                    thread::Builder::new().spawn_scoped(scope, work).ok()
                })
                .count();
            drop(sender);
            let ending = (started > 0).then(|| team.lead(&results, meter, &mut collect));
            team.dismissed.store(true, Relaxed);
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

impl Team {
    fn work<R>(
        &self,
        jobs: u64,
        mut worker: impl FnMut(u64, &mut StepCounter) -> Result<R, Stopped>,
        results: &Sender<(u64, R)>,
    ) {
        let mut watcher = |progress: Progress| {
            self.steps.fetch_add(progress.steps, Relaxed);
            if self.dismissed.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut meter = StepCounter::new(&mut watcher, UNLIMITED);
        while !self.dismissed.load(Relaxed) {
            let job = self.next_job.fetch_add(1, Relaxed);
            if job >= jobs {
                return;
            }
            let Ok(result) = worker(job, &mut meter) else {
                return;
            };
            if results.send((job, result)).is_err() {
                return;
            }
        }
    }

    fn lead<R>(
        &self,
        results: &Receiver<(u64, R)>,
        meter: &mut StepCounter,
        collect: &mut impl FnMut(R, &mut StepCounter) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let mut early = BTreeMap::new();
        let mut awaited = 0;
        loop {
            match results.try_recv() {
                Ok((job, result)) => drop(early.insert(job, result)),
                Err(TryRecvError::Empty) => {
                    // Waking for every result would take a core away from the workers.
                    meter.report()?;
                    thread::park_timeout(REPORT_INTERVAL);
                }
                Err(TryRecvError::Disconnected) => {
                    return meter.work(self.steps.swap(0, Relaxed));
                }
            }
            while let Some(result) = early.remove(&awaited) {
                awaited += 1;
                if collect(result, meter).is_break() {
                    return Ok(());
                }
            }
            meter.work(self.steps.swap(0, Relaxed))?;
        }
    }
}
