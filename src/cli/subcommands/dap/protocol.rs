//! The parts of the Debug Adapter Protocol that the adapter uses, under the specification's names.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::subcommands::wire::structs;

/// A script has one thread.
pub const THREAD_ID: u8 = 1;

// The arguments of requests.
structs! {
    derive(Clone, Deserialize), serde(rename_all = "camelCase");
    InitializeArguments {
        locale: Option<String>,
        lines_start_at1: Option<bool>,
        columns_start_at1: Option<bool>,
        path_format: Option<String>,
    }
    /// The protocol leaves these to each adapter, except for `noDebug`. `docs/editors.md` describes them.
    LaunchArguments {
        program: PathBuf,
        cwd: Option<PathBuf>,
        #[serde(default)] args: Vec<String>,
        #[serde(default)] flags: Vec<String>,
        #[serde(default)] no_debug: bool,
        #[serde(default)] stop_on_entry: bool,
        stop_at_end: Option<bool>,
        #[serde(default)] pictures: bool,
    }
    RestartArguments { arguments: Option<LaunchArguments> }
    SetBreakpointsArguments { source: Source, #[serde(default)] breakpoints: Vec<SourceBreakpoint> }
    SourceBreakpoint { line: usize, condition: Option<String> }
    /// Serves for function breakpoints, and for data breakpoints, whose id is a variable's name.
    SetNamedBreakpointsArguments { breakpoints: Vec<NamedBreakpoint> }
    NamedBreakpoint { #[serde(alias = "dataId")] name: String, condition: Option<String> }
    DataBreakpointInfoArguments { variables_reference: Option<usize>, name: String }
    StackTraceArguments { #[serde(default)] start_frame: usize, #[serde(default)] levels: usize }
    ScopesArguments { frame_id: usize }
    VariablesArguments {
        variables_reference: usize,
        filter: Option<String>,
        #[serde(default)] start: usize,
        #[serde(default)] count: usize,
    }
    SetVariableArguments { variables_reference: usize, name: String, value: String }
    EvaluateArguments { expression: String, frame_id: Option<usize>, context: Option<String> }
}

impl EvaluateArguments {
    /// Whether the user has typed it in the debug console.
    pub fn is_typed(&self) -> bool {
        self.context.as_deref() == Some("repl")
    }
}

structs! {
    derive(Clone, Deserialize, Serialize), serde(rename_all = "camelCase");
    Source { #[serde(default)] name: String, path: String }
}

// The bodies of responses, and their parts.
structs! {
    derive(Serialize), serde(rename_all = "camelCase");
    Capabilities {
        supports_configuration_done_request: bool,
        supports_step_back: bool,
        supports_conditional_breakpoints: bool,
        supports_function_breakpoints: bool,
        supports_data_breakpoints: bool,
        supports_evaluate_for_hovers: bool,
        supports_set_variable: bool,
        supports_exception_info_request: bool,
        supports_delayed_stack_trace_loading: bool,
        supports_restart_request: bool,
        supports_terminate_request: bool,
    }
    Empty {}
    Breakpoints { breakpoints: Vec<Breakpoint> }
    Breakpoint {
        id: usize,
        verified: bool,
        #[serde(skip_serializing_if = "Option::is_none")] line: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")] message: Option<String>,
    }
    DataBreakpointInfo { data_id: Option<String>, description: String, access_types: [&'static str; 1], can_persist: bool }
    Threads { threads: [Thread; 1] }
    Thread { id: u8, name: &'static str }
    StackTrace { stack_frames: Vec<StackFrame>, total_frames: usize }
    StackFrame {
        id: usize,
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")] source: Option<Source>,
        line: usize,
        column: usize,
        #[serde(skip_serializing_if = "Option::is_none")] end_line: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")] end_column: Option<usize>,
    }
    Scopes { scopes: Vec<Scope> }
    Scope { name: String, variables_reference: usize, expensive: bool }
    Variables { variables: Vec<Variable> }
    Variable {
        name: String,
        value: String,
        #[serde(flatten)] children: Children,
        #[serde(skip_serializing_if = "Option::is_none")] evaluate_name: Option<String>,
        presentation_hint: PresentationHint,
    }
    PresentationHint { attributes: &'static [&'static str] }
    ExceptionInfo { exception_id: &'static str, description: String, break_mode: &'static str }
}

structs! {
    derive(Default, Serialize), serde(rename_all = "camelCase");
    /// How the client asks for a value's items. The reference is 0 if there are none.
    Children { variables_reference: usize, indexed_variables: usize }
    Evaluation { result: String, #[serde(flatten)] children: Children }
}

#[derive(Serialize)]
#[serde(tag = "event", content = "body", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Initialized,
    Stopped {
        reason: StopReason,
        #[serde(skip_serializing_if = "Option::is_none")]
        description: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        thread_id: u8,
    },
    Continued {
        thread_id: u8,
    },
    Output {
        category: Category,
        output: String,
    },
    Breakpoint {
        reason: &'static str,
        breakpoint: Breakpoint,
    },
    Exited {
        exit_code: u8,
    },
    Terminated,
    /// The adapter's own event. It has no SVG if that would be too large.
    Picture {
        svg: Option<String>,
    },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StopReason {
    Entry,
    Step,
    Pause,
    Breakpoint,
    #[serde(rename = "data breakpoint")]
    DataBreakpoint,
    Exception,
    /// The adapter's own reason, for the end of the run.
    End,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    /// What the debugger itself says.
    Console,
    Stdout,
    Stderr,
}
