//! `turtle dap`: an adapter for the Debug Adapter Protocol, over standard input and output.
//!
//! It shows a session's [`Timeline`](turtle_logo::Timeline), and does no debugging of its own. One loop answers the
//! requests that wait, and otherwise gives the script a slice of time.

mod breakpoints;
mod client;
mod evaluation;
mod host;
mod picture;
mod program;
mod protocol;
mod run;
mod stack;
mod variables;

use std::rc::Rc;
use std::time::{Duration, Instant};

use turtle_logo::{Earlier, Goal, Language};

use crate::report::Failure;
use crate::words::{self, words};
use breakpoints::Breakpoints;
use client::{Client, Reply, Request, done, reply};
use program::Program;
use protocol as dap;
use protocol::{Event, THREAD_ID};
use run::Run;

const CAPABILITIES: dap::Capabilities = dap::Capabilities {
    supports_configuration_done_request: true,
    supports_step_back: true,
    supports_conditional_breakpoints: true,
    supports_function_breakpoints: true,
    supports_data_breakpoints: true,
    supports_evaluate_for_hovers: true,
    supports_set_variable: true,
    supports_exception_info_request: true,
    supports_delayed_stack_trace_loading: true,
    supports_restart_request: true,
    supports_terminate_request: true,
};

struct Adapter {
    client: Rc<Client>,
    breakpoints: Breakpoints,
    run: Option<Run>,
    /// Whether the editor has sent its first breakpoints. Until then a launched script does not run.
    is_configured: bool,
    /// How many names the run had loaded files by when it was last given their breakpoints.
    known_loads: usize,
}

pub fn serve() -> Result<(), Failure> {
    let client = Rc::new(Client::connect());
    let mut adapter = Adapter {
        client: client.clone(),
        breakpoints: Breakpoints::default(),
        run: None,
        is_configured: false,
        known_loads: 0,
    };
    loop {
        let due = adapter.run.as_ref().filter(|_| adapter.is_configured).and_then(Run::due);
        let patience = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        let Some(request) = client.take(patience, |_| true) else {
            if client.is_gone() {
                break;
            }
            adapter.advance();
            continue;
        };
        let reply = adapter.answer(&request);
        let has_succeeded = reply.is_ok();
        client.respond(&request, reply);
        match &*request.command {
            "initialize" if has_succeeded => client.send(Event::Initialized),
            "disconnect" => break,
            _ => {}
        }
    }
    adapter.terminate();
    // The process is about to end, and freeing millions of values would only delay that.
    std::mem::forget(adapter);
    Ok(())
}

impl Adapter {
    fn advance(&mut self) {
        let Some(run) = &mut self.run else { return };
        if run.program.host().loaded.len() != self.known_loads {
            self.known_loads = run.program.host().loaded.len();
            self.breakpoints.apply(&mut run.program);
        }
        run.advance();
    }

    fn answer(&mut self, request: &Request) -> Reply {
        match &*request.command {
            "initialize" => self.initialize(&request.arguments()?),
            "launch" if self.run.is_some() => Err(words!("dap-launched-already")),
            "launch" => self.launch(request.arguments()?),
            "restart" => {
                let (old, new) = (self.run()?.program.launch.clone(), request.arguments::<dap::RestartArguments>()?);
                self.launch(new.arguments.unwrap_or(old))
            }
            "configurationDone" => {
                self.is_configured = true;
                done()
            }
            "terminate" | "disconnect" => {
                self.terminate();
                // The end is reported even if the run has never begun.
                self.is_configured = true;
                done()
            }
            "setBreakpoints" | "setFunctionBreakpoints" | "setDataBreakpoints" => self.set_breakpoints(request),
            // A run always stops at an error that nothing catches.
            "setExceptionBreakpoints" => done(),
            "dataBreakpointInfo" => reply(self.run()?.data_breakpoint_info(&request.arguments()?)),
            "threads" => reply(dap::Threads { threads: [dap::Thread { id: THREAD_ID, name: "turtle" }] }),
            "continue" => self.run()?.go(Goal::End).and(done()),
            "next" => self.run()?.go(Goal::Next).and(done()),
            "stepIn" => self.run()?.go(Goal::Step).and(done()),
            "stepOut" => self.run()?.go(Goal::Out).and(done()),
            "stepBack" => self.run()?.go_back(Earlier::Statement).and(done()),
            "reverseContinue" => self.run()?.go_back(Earlier::Breakpoint).and(done()),
            "pause" => self.run()?.pause().and(done()),
            "stackTrace" => reply(self.stopped_run()?.stack_trace(request.arguments()?)),
            "exceptionInfo" => reply(self.stopped_run()?.exception_info()?),
            "scopes" => reply(self.stopped_run()?.scopes(request.arguments::<dap::ScopesArguments>()?.frame_id)?),
            "variables" => reply(self.stopped_run()?.variables(request.arguments()?)?),
            "setVariable" => reply(self.stopped_run()?.set_variable(request.arguments()?)?),
            "evaluate" => reply(self.run()?.evaluate(&request.arguments()?)?),
            command => Err(words!("dap-unknown-request", command)),
        }
    }

    fn run(&mut self) -> Result<&mut Run, String> {
        self.run.as_mut().ok_or_else(|| words!("dap-not-launched"))
    }

    fn stopped_run(&mut self) -> Result<&mut Run, String> {
        self.run().and_then(|run| run.require_stop().map(|()| run))
    }

    fn initialize(&mut self, arguments: &dap::InitializeArguments) -> Reply {
        let of_editor = arguments.locale.as_deref().map(Language::of_locale);
        words::lang_flag().language.or(of_editor).into_iter().for_each(words::set_language);
        if arguments.path_format.as_deref().is_some_and(|format| format != "path") {
            return Err(words!("dap-only-paths"));
        }
        self.client.set_origin(arguments);
        reply(CAPABILITIES)
    }

    /// Starts a script, in place of any that runs. If it cannot be read, that one goes on.
    fn launch(&mut self, arguments: dap::LaunchArguments) -> Reply {
        let program = Program::new(arguments, &self.client)?;
        if self.stopped_run().is_ok() {
            self.client.send(Event::Continued { thread_id: THREAD_ID });
        }
        self.terminate();
        let run = self.run.insert(Run::start(program, self.client.clone()));
        self.breakpoints.move_lines(&run.program, &self.client);
        self.breakpoints.apply(&mut run.program);
        self.known_loads = 0;
        done()
    }

    fn terminate(&mut self) {
        self.run.iter_mut().for_each(Run::terminate);
    }

    fn set_breakpoints(&mut self, request: &Request) -> Reply {
        let (all, mut program) = (&mut self.breakpoints, self.run.as_mut().map(|run| &mut run.program));
        let named = || request.arguments::<dap::SetNamedBreakpointsArguments>().map(|named| named.breakpoints);
        let shown = match &*request.command {
            "setBreakpoints" => all.set_lines(request.arguments()?, program.as_deref(), &self.client),
            "setFunctionBreakpoints" => all.set_procedures(&named()?, program.as_deref_mut()),
            _ => all.set_variables(&named()?),
        };
        program.into_iter().for_each(|program| all.apply(program));
        reply(shown)
    }
}
