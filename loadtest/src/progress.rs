//! The progress bar, on stderr and only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const WIDTH: usize = 30;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(name: &str) -> Self {
        Self(ProgressBar::no_length().with_prefix(name.to_owned()).with_finish(ProgressFinish::AndClear))
    }

    /// Begins a step of so many parts.
    pub fn count(&self, step: &'static str, parts: usize) {
        self.begin(step, style(&format!("{{bar:{WIDTH}}}] {{pos}}/{{len}} rooms")));
        self.0.set_length(parts as u64);
    }

    /// Begins a step that lasts this long.
    pub fn time(&self, step: &'static str, length: Duration) {
        let clock = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let passed = state.elapsed().min(length);
            let filled = "#".repeat((passed.div_duration_f64(length) * WIDTH as f64) as usize);
            let _ = write!(out, "{filled:-<WIDTH$}] {}/{} s", passed.as_secs(), length.as_secs());
        };
        self.begin(step, style("{clock}").with_key("clock", clock));
    }

    pub fn advance(&self) {
        self.0.inc(1);
    }

    fn begin(&self, step: &'static str, style: ProgressStyle) {
        self.0.set_style(style);
        self.0.set_message(step);
        self.0.reset();
        self.0.enable_steady_tick(Duration::from_millis(250));
    }
}

fn style(bar: &str) -> ProgressStyle {
    let template = format!("{{prefix}}: {{msg:12}} [{bar}");
    ProgressStyle::with_template(&template).expect("a valid template").progress_chars("#-")
}
