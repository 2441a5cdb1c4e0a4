//! Writes the Python of a fix.

use strscope_trace::unicode;

/// An expression, and the modules that it needs.
#[derive(Clone, Debug)]
pub(crate) struct Python {
    imports: Vec<&'static str>,
    expression: String,
}

impl Python {
    pub fn of(expression: &str) -> Self {
        Self { imports: Vec::new(), expression: expression.to_owned() }
    }

    pub fn then(mut self, calls: &str) -> Self {
        self.expression += calls;
        self
    }

    /// Puts it in place of the `…` in a call.
    pub fn inside(mut self, call: &str, module: &'static str) -> Self {
        self.expression = call.replacen('…', &self.expression, 1);
        self.imports.extend((!self.imports.contains(&module)).then_some(module));
        self
    }

    /// Its imports, these statements, and then the expression.
    pub fn after(&self, statements: &str) -> String {
        let imports: String = self.imports.iter().map(|module| format!("import {module}\n")).collect();
        [&imports, statements, &self.expression].concat()
    }
}

pub(crate) fn bytes_literal(bytes: &[u8]) -> String {
    format!("b'{}'", bytes.escape_ascii())
}

pub(crate) fn str_literal(text: &str) -> String {
    let spelled = |ch: char| match ch {
        '\'' | '\\' => format!("\\{ch}"),
        _ if unicode::is_printable(u8::MAX, ch.into()) => ch.to_string(),
        _ => unicode::escape(ch.into()),
    };
    format!("'{}'", text.chars().map(spelled).collect::<String>())
}
