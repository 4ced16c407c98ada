//! Jobs: the long work of a built-in, such as a solver's search, written so that it can pause.
//!
//! In a run that goes in slices or is debugged, the VM polls the job until it is done, and may return to the host in
//! between. A debugged run keeps a long job on its tape, so going back neither loses the search nor repeats it.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::{Cause, Fallible, Runtime};
use crate::interrupt::{Interrupt, Progress, block_on};

/// How much of a job's work takes as long as one of the language's steps.
const WORK_PER_STEP: u64 = 128;
/// A job that has paused fewer times than this is quick enough to repeat, and leaves the tape.
const PAUSES_OF_A_LONG_JOB: u64 = 4;

enum Stage {
    Running(Pin<Box<dyn Future<Output = Rc<dyn Any>>>>),
    Done(Rc<dyn Any>),
}

pub(super) struct Work {
    stage: Stage,
    /// The work that has been done and not paid for.
    unpaid: Rc<Cell<u64>>,
    pauses: u64,
}

pub(super) type SharedWork = Rc<RefCell<Work>>;

type Finish = Box<dyn FnOnce(&mut Runtime, &dyn Any) -> Fallible>;

/// A job that a built-in has started, and the rest of that built-in.
pub struct Job {
    work: SharedWork,
    finish: Finish,
}

impl Runtime {
    /// Whether a job must be able to pause. If not, it runs in one call, and may use several threads.
    pub fn suspends_jobs(&self) -> bool {
        self.meter.is_sliced() || self.host.tape.is_some()
    }

    /// Runs `job` under the session's limits, and then `finish` on its result. This must be a built-in's last act.
    pub fn run_job<T: Clone + 'static>(
        &mut self,
        job: impl AsyncFnOnce(&Interrupt) -> T + 'static,
        finish: impl FnOnce(&mut Runtime, T) -> Fallible + 'static,
    ) -> Fallible {
        let unpaid = Rc::new(Cell::new(0));
        let job = async move |interrupt: &Interrupt| (job(interrupt).await, interrupt.finish()).0;
        if !self.suspends_jobs() {
            let pay = |progress: Progress| self.pay_for_job(progress.work);
            let result = Interrupt::checking(pay, |interrupt| block_on(job(interrupt)))?;
            return finish(self, result);
        }
        let counter = Rc::clone(&unpaid);
        let future = async move {
            let interrupt = Interrupt::new(|progress| (counter.set(counter.get() + progress.work), false).1);
            Rc::new(job(&interrupt).await) as Rc<dyn Any>
        };
        let mut work = Rc::new(RefCell::new(Work { stage: Stage::Running(Box::pin(future)), unpaid, pauses: 0 }));
        if let Some(head) = &mut self.host.tape {
            work = Rc::clone(head.tape.borrow_mut().jobs.entry(head.jobs).or_insert(work));
            head.jobs += 1;
        }
        let finish = Box::new(move |runtime: &mut Runtime, result: &dyn Any| match result.downcast_ref::<T>() {
            Some(result) => finish(runtime, result.clone()),
            None => Err(Cause::Interrupted.into()),
        });
        self.job = Some(Job { work, finish });
        self.continue_job()
    }

    /// Gives the result of the built-in that started the job, or fails with `Working` if the host is to have a turn.
    pub fn continue_job(&mut self) -> Fallible {
        let job = self.job.take().ok_or(Cause::Interrupted)?;
        let result = loop {
            let work = &mut *job.work.borrow_mut();
            match &mut work.stage {
                Stage::Done(result) => break Rc::clone(result),
                Stage::Running(future) => match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    Poll::Ready(result) => work.stage = Stage::Done(result),
                    Poll::Pending => work.pauses += 1,
                },
            }
            self.pay_for_job(work.unpaid.take())?;
            if matches!(work.stage, Stage::Running(_)) && (self.meter.is_slice_over() || self.host.interruptions > 0) {
                self.job = Some(Job { work: Rc::clone(&job.work), finish: job.finish });
                self.suspension = None;
                return Err(Cause::Working.into());
            }
        };
        if let Some(head) = self.host.tape.as_ref().filter(|_| job.work.borrow().pauses < PAUSES_OF_A_LONG_JOB) {
            head.tape.borrow_mut().jobs.remove(&(head.jobs - 1));
        }
        (job.finish)(self, &*result)
    }

    fn pay_for_job(&mut self, work: u64) -> Fallible<()> {
        self.spend((work / WORK_PER_STEP) as usize + 1)?;
        self.poll()?;
        self.check_memory(0)
    }
}
