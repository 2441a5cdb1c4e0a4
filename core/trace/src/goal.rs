//! A challenge's goal may be about more than the learner's own run. `docs/lessons.md` has the forms.

/// A program to run, and a condition on its trace, which together decide a goal.
#[derive(Debug, PartialEq)]
pub struct Trial {
    pub program: String,
    pub condition: String,
}

const PROMPT: &str = ">>> ";

/// The program with another first assignment to a name. Nothing if it has none.
fn reassigned(program: &str, assignment: &str) -> Option<String> {
    let name = assignment.split(' ').next()?;
    let assigns = |line: &&str| {
        let rest = line.trim_start_matches(PROMPT).strip_prefix(name).map(str::trim_start);
        rest.is_some_and(|rest| rest.starts_with('=') && !rest.starts_with("=="))
    };
    let mut lines: Vec<_> = program.lines().map(str::to_owned).collect();
    let line = lines.iter_mut().find(|line| assigns(&line.as_str()))?;
    *line = [if line.starts_with(PROMPT) { PROMPT } else { "" }, assignment].concat();
    Some(lines.join("\n"))
}

impl Trial {
    /// Nothing if the program cannot meet the goal.
    pub fn of(goal: &str, program: &str) -> Option<Self> {
        if let Some((assignment, goal)) = goal.strip_prefix("with ").and_then(|rest| rest.split_once("; ")) {
            return Self::of(goal, &reassigned(program, assignment)?);
        }
        let Some((expression, test)) = goal.strip_prefix('`').and_then(|rest| rest.split_once('`')) else {
            return Some(Self { program: program.to_owned(), condition: goal.to_owned() });
        };
        // In a pasted transcript, a line with no prompt might be taken for output.
        let prompt = if program.lines().any(|line| line.starts_with(PROMPT)) { PROMPT } else { "" };
        let program = format!("{}\n\n{prompt}import sys; print({expression})", program.trim_end());
        Some(Self { condition: format!("{}:output{test}", program.lines().count()), program })
    }
}

#[test]
fn a_goal_can_change_the_data_and_ask_for_a_value() {
    let trial = Trial::of("with s = 'b'; `len(s)` = 1", "s == 1\nsum = 2\ns='a'\ns = s\n").unwrap();
    assert_eq!(trial.program, "s == 1\nsum = 2\ns = 'b'\ns = s\n\nimport sys; print(len(s))");
    assert_eq!(trial.condition, "6:output = 1");
    assert_eq!(Trial::of("with s = 'b'; answer = b", "print('b')"), None);
}
