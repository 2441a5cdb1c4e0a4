//! Finds the calls and literals in a piece of the user's Python, and edits them in place.
//!
//! A traceback shows fragments, such as `text=open('a').read(),` or just `open(`, in any version's syntax. So this
//! matches brackets and quotes, and rejects nothing.

use std::ops::Range;

const KEYWORDS: &str = "and as assert async await def del elif else except exec for from if import in is lambda not or \
                        print raise return while with yield";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A name, keyword or number.
    Word,
    Literal,
    Open,
    Close,
    Mark,
}

struct Token {
    kind: Kind,
    span: Range<usize>,
    /// The index of the bracket that matches this one.
    partner: Option<usize>,
}

pub(super) struct Snippet {
    pub text: String,
    tokens: Vec<Token>,
    /// How many of the tokens are outside f-strings. Those inside come after them.
    outer: usize,
}

pub(super) struct Call<'a> {
    pub snippet: &'a Snippet,
    /// From the start of what is called to the closing bracket, or to the end of the text if there is none.
    pub span: Range<usize>,
    /// In `a.b.read(…)`, where `read` is.
    pub name_span: Range<usize>,
    pub arguments: Vec<Argument<'a>>,
    pub is_closed: bool,
    /// Just after the opening bracket.
    inside: usize,
}

pub(super) struct Argument<'a> {
    pub keyword: Option<&'a str>,
    pub value: &'a str,
    pub value_span: Range<usize>,
    start: usize,
}

pub(super) struct Literal<'a> {
    pub span: Range<usize>,
    pub prefix: &'a str,
    /// As written between the quotes.
    pub body: &'a str,
}

/// What to put in place of a stretch of a snippet.
pub(super) type Edit = (Range<usize>, String);

fn is_in_word(ch: char) -> bool {
    ch.is_alphanumeric() || ch == '_'
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// The lengths of the prefix and of the quote, if the text starts with a literal.
fn literal_opening(text: &str) -> Option<(usize, usize)> {
    let prefix = text.find(|ch| !"rbuftRBUFT".contains(ch)).filter(|len| *len <= 2)?;
    let quote = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quote| text[prefix..].starts_with(quote))?;
    Some((prefix, quote.len()))
}

/// The length of the literal that the text starts with. One that is never closed takes all the rest.
fn literal_length(text: &str) -> Option<usize> {
    let (prefix, quote) = literal_opening(text)?;
    let (bytes, mut at) = (text.as_bytes(), prefix + quote);
    while at < bytes.len() && !bytes[at..].starts_with(&bytes[prefix..prefix + quote]) {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(bytes.len().min(at + quote))
}

/// The kind and length of the first token. Spaces and comments have no kind.
fn first_token(text: &str) -> Option<(Option<Kind>, usize)> {
    let until = |is_end: fn(char) -> bool| text.find(is_end).unwrap_or(text.len());
    Some(match text.chars().next()? {
        _ if let Some(len) = literal_length(text) => (Some(Kind::Literal), len),
        '#' => (None, until(|ch| ch == '\n')),
        ' ' | '\t' | '\n' | '\\' => (None, 1),
        '(' | '[' | '{' => (Some(Kind::Open), 1),
        ')' | ']' | '}' => (Some(Kind::Close), 1),
        '=' if text.starts_with("==") => (Some(Kind::Mark), 2),
        ch if is_in_word(ch) => (Some(Kind::Word), until(|ch| !is_in_word(ch))),
        ch => (Some(Kind::Mark), ch.len_utf8()),
    })
}

/// Adds the tokens of `text`, from `start` on.
fn tokenize(text: &str, start: usize, tokens: &mut Vec<Token>) {
    let (mut open, mut at) = (Vec::new(), start);
    while let Some((kind, len)) = first_token(&text[at..]) {
        let partner = if kind == Some(Kind::Close) { open.pop() } else { None };
        if kind == Some(Kind::Open) {
            open.push(tokens.len());
        } else if let Some(opening) = partner {
            tokens[opening].partner = Some(tokens.len());
        }
        tokens.extend(kind.map(|kind| Token { kind, span: at..at + len, partner }));
        at += len;
    }
}

/// The fields of an f-string that have a call in them, with their braces.
fn fields(text: &str, literal: &Literal) -> Vec<Range<usize>> {
    let field = |(offset, _)| {
        let start = literal.span.start + offset;
        let field = text[start + 1..literal.span.end].split_inclusive(['{', '}']).next()?;
        // A doubled brace is text.
        let is_code = field.ends_with('}')
            && field.contains('(')
            && text[..=start].bytes().rev().take_while(|byte| *byte == b'{').count() % 2 == 1;
        is_code.then(|| start..start + 1 + field.len())
    };
    text[literal.span.clone()].match_indices('{').filter(|_| literal.has_prefix('f')).filter_map(field).collect()
}

impl Snippet {
    pub fn new(text: &str) -> Self {
        let mut tokens = Vec::new();
        tokenize(text, 0, &mut tokens);
        let mut snippet = Self { text: text.to_owned(), outer: tokens.len(), tokens };
        for field in snippet.literals().flat_map(|literal| fields(text, &literal)).collect::<Vec<_>>() {
            tokenize(&text[..field.end], field.start, &mut snippet.tokens);
        }
        snippet
    }

    fn spelling(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.span.clone()])
    }

    fn is_name(&self, index: usize) -> bool {
        self.tokens[index].kind == Kind::Word && !is_keyword(self.spelling(index))
    }

    pub fn is_unfinished(&self) -> bool {
        self.text.ends_with('\\')
            || self.tokens[..self.outer].iter().any(|token| token.kind == Kind::Open && token.partner.is_none())
    }

    /// Python never has two names in a row.
    pub fn is_prose(&self) -> bool {
        (1..self.outer).any(|index| self.is_name(index - 1) && self.is_name(index))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        (0..self.tokens.len()).filter(|index| self.tokens[*index].kind == Kind::Word).map(|index| self.spelling(index))
    }

    pub fn has_word(&self, words: &[&str]) -> bool {
        self.words().any(|word| words.contains(&word))
    }

    /// Where each punctuation mark outside the literals and comments is.
    pub fn marks(&self) -> impl Iterator<Item = Range<usize>> {
        self.tokens[..self.outer].iter().filter(|token| token.kind == Kind::Mark).map(|token| token.span.clone())
    }

    pub fn literals(&self) -> impl Iterator<Item = Literal<'_>> {
        let spans = self.tokens.iter().filter(|token| token.kind == Kind::Literal).map(|token| token.span.clone());
        spans.filter_map(|span| Literal::at(&self.text, span))
    }

    /// In the order of their opening brackets.
    pub fn calls(&self) -> impl Iterator<Item = Call<'_>> {
        let is_call = |index: &usize| {
            self.spelling(*index) == "(" && (self.is_name(index - 1) || self.spelling(index - 1) == "print")
        };
        // A field is shown whole, so a bracket that is left open in one is not a call's.
        let is_code = |index: &usize| *index < self.outer || self.tokens[*index].partner.is_some();
        (1..self.tokens.len()).filter(is_call).filter(is_code).map(|bracket| {
            let closing = self.tokens[bracket].partner;
            let end = closing.map_or(self.text.len(), |closing| self.tokens[closing].span.end);
            Call {
                snippet: self,
                span: self.tokens[self.chain_start(bracket - 1)].span.start..end,
                name_span: self.tokens[bracket - 1].span.clone(),
                arguments: self.arguments(bracket + 1..closing.unwrap_or(self.outer)),
                is_closed: closing.is_some(),
                inside: self.tokens[bracket].span.end,
            }
        })
    }

    /// The first token of a chain such as `a.b(c)[d].e`, given its last.
    fn chain_start(&self, mut index: usize) -> usize {
        loop {
            if self.tokens[index].kind == Kind::Close {
                index = self.tokens[index].partner.unwrap_or(index);
            }
            let follows_operand = index > 0
                && (self.is_name(index - 1) || matches!(self.tokens[index - 1].kind, Kind::Close | Kind::Literal));
            if index > 1 && self.spelling(index - 1) == "." {
                index -= 2;
            } else if follows_operand && matches!(self.tokens[index].kind, Kind::Open | Kind::Literal) {
                index -= 1;
            } else {
                return index;
            }
        }
    }

    /// The last token of such a chain, given its first.
    fn chain_end(&self, mut index: usize) -> usize {
        loop {
            index = self.tokens[index].partner.filter(|partner| *partner > index).unwrap_or(index);
            match self.tokens[..self.outer].get(index + 1).map(|next| next.kind) {
                Some(Kind::Open | Kind::Literal) => index += 1,
                Some(_) if self.spelling(index + 1) == "." && index + 2 < self.outer => index += 2,
                _ => return index,
            }
        }
    }

    /// The chains on each side of an operator, wherever it stands.
    pub fn operands(&self, operator: &str) -> Vec<[Argument<'_>; 2]> {
        let chain = |first: usize, last: usize| {
            let value_span = self.tokens[first].span.start..self.tokens[last].span.end;
            Argument { keyword: None, value: &self.text[value_span.clone()], start: value_span.start, value_span }
        };
        let sides = |index: usize| {
            // `+=` is two tokens, and so is `not in`.
            let is_augmented = self.spelling(index + 1) == "=";
            let spelled = [self.spelling(index), if is_augmented { "=" } else { "" }].concat();
            let (left, right) = (
                index.checked_sub(1 + usize::from(self.spelling(index - 1) == "not"))?,
                index + 1 + usize::from(is_augmented),
            );
            (spelled == operator && right < self.outer)
                .then(|| [chain(self.chain_start(left), left), chain(right, self.chain_end(right))])
        };
        (1..self.outer).filter_map(sides).collect()
    }

    fn arguments(&self, tokens: Range<usize>) -> Vec<Argument<'_>> {
        let (mut arguments, mut first) = (Vec::new(), tokens.start);
        while first < tokens.end {
            let mut end = first;
            while end < tokens.end && self.spelling(end) != "," {
                let token = &self.tokens[end];
                end = if token.kind == Kind::Open { token.partner.unwrap_or(tokens.end - 1) } else { end } + 1;
            }
            let keyword = (first + 2 < end && self.spelling(first + 1) == "=").then(|| self.spelling(first));
            if first < end {
                let value_start = self.tokens[first + if keyword.is_some() { 2 } else { 0 }].span.start;
                let value_span = value_start..self.tokens[end - 1].span.end;
                let (value, start) = (&self.text[value_span.clone()], self.tokens[first].span.start);
                arguments.push(Argument { keyword, value, value_span, start });
            }
            first = end + 1;
        }
        arguments
    }

    /// An edit that overlaps an earlier one is left out.
    pub fn edited(&self, edits: impl IntoIterator<Item = Edit>) -> String {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut text, mut done) = (String::new(), 0);
        for (span, replacement) in &edits {
            if let Some(kept) = self.text.get(done..span.start) {
                // Before 3.12, a field cannot have its f-string's own quotes.
                let is_around = |outer: Literal| {
                    outer.span.start < span.start && span.end < outer.span.end && self.text[outer.span].ends_with('\'')
                };
                let quote = if self.literals().any(is_around) { "\"" } else { "'" };
                text.extend([kept, &replacement.replace('\'', quote)]);
                done = span.end;
            }
        }
        text + &self.text[done..]
    }
}

impl<'a> Literal<'a> {
    fn at(text: &'a str, span: Range<usize>) -> Option<Self> {
        let spelling = &text[span.clone()];
        let (prefix, quote) = literal_opening(spelling).filter(|_| literal_length(spelling) == Some(spelling.len()))?;
        let body = spelling[prefix + quote..].strip_suffix(&spelling[prefix..prefix + quote])?;
        Some(Self { span, prefix: &spelling[..prefix], body })
    }

    pub fn has_prefix(&self, letter: char) -> bool {
        self.prefix.to_ascii_lowercase().contains(letter)
    }
}

impl<'a> Argument<'a> {
    /// What is between the quotes, if the argument is one literal.
    pub fn literal(&self) -> Option<&'a str> {
        Literal::at(self.value, 0..self.value.len()).map(|literal| literal.body)
    }

    /// Adds `.method(…)` to the value, with brackets around the value if it needs them.
    pub fn followed_by(&self, calls: &str) -> Edit {
        let value = Snippet::new(self.value);
        let is_chain = value.outer.checked_sub(1).is_some_and(|last| value.chain_start(last) == 0);
        let (open, close) = if is_chain { ("", "") } else { ("(", ")") };
        (self.value_span.clone(), [open, self.value, close, calls].concat())
    }
}

impl<'a> Call<'a> {
    pub fn name(&self) -> &'a str {
        &self.snippet.text[self.name_span.clone()]
    }

    /// All that stands before the opening bracket.
    pub fn callee(&self) -> &'a str {
        &self.snippet.text[self.span.start..self.name_span.end]
    }

    /// In `a.b.read(…)`, `a.b`. It is empty if the chain starts on a line that is not shown.
    pub fn receiver(&self) -> Option<&'a str> {
        let before = self.snippet.text[..self.name_span.start].trim_end().strip_suffix('.')?;
        Some(before.get(self.span.start..).unwrap_or_default().trim_end())
    }

    /// The code that follows the call.
    pub fn after(&self) -> &'a str {
        self.snippet.text[self.span.end..].trim_start()
    }

    pub fn positional(&self, position: usize) -> Option<&Argument<'a>> {
        self.arguments.get(position).filter(|argument| argument.keyword.is_none() && !argument.value.starts_with('*'))
    }

    pub fn argument(&self, keyword: &str, position: Option<usize>) -> Option<&Argument<'a>> {
        self.arguments.iter().find(|argument| argument.keyword == Some(keyword)).or_else(|| self.positional(position?))
    }

    /// Adds an argument after the last, and so before any trailing comma or comment.
    pub fn adding(&self, argument: &str) -> Edit {
        match self.arguments.last() {
            Some(last) => (last.value_span.end..last.value_span.end, format!(", {argument}")),
            None => (self.inside..self.inside, argument.to_owned()),
        }
    }

    /// Takes out each argument with one of these keywords, unless it is the first.
    pub fn removing(&self, keywords: &[&str]) -> Vec<Edit> {
        let is_unwanted = |pair: &&[Argument]| pair[1].keyword.is_some_and(|keyword| keywords.contains(&keyword));
        let removal = |pair: &[Argument]| (pair[0].value_span.end..pair[1].value_span.end, String::new());
        self.arguments.windows(2).filter(is_unwanted).map(removal).collect()
    }

    /// Puts new arguments in place of all the old.
    pub fn with_arguments(&self, arguments: &str) -> Edit {
        let start = self.arguments.first().map_or(self.inside, |first| first.start);
        (start..self.arguments.last().map_or(start, |last| last.value_span.end), arguments.to_owned())
    }
}
