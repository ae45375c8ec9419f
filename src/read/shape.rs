//! A thin layer over serde's visitors, so that every JSON error is short and has a place.
//!
//! Derived readers quote a misplaced string in full, and take an array for an object.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

use super::malformed;
use super::source::Source;
use crate::problem::{Problem, excerpt};

/// What may stand at one place in the JSON. Anything else is an error.
pub trait Shape<'de>: Sized {
    /// What it is read as.
    type Value;
    /// Its description, after "expected".
    const EXPECTED: &'static str;

    fn text<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Err(Self::unexpected(format_args!("the string {}", excerpt(text))))
    }

    /// A number, spelt without a fraction if it is whole.
    fn number<E: Error>(self, number: &str) -> Result<Self::Value, E> {
        Err(Self::unexpected(format_args!("the number {}", excerpt(number))))
    }

    fn null<E: Error>(self) -> Result<Self::Value, E> {
        Err(Self::unexpected("null"))
    }

    fn array<A: SeqAccess<'de>>(self, _items: A) -> Result<Self::Value, A::Error> {
        Err(Self::unexpected("an array"))
    }

    fn object<A: MapAccess<'de>>(self, _fields: A) -> Result<Self::Value, A::Error> {
        Err(Self::unexpected("an object"))
    }

    fn unexpected<E: Error>(found: impl fmt::Display) -> E {
        E::custom(format_args!("expected {}, found {found}", Self::EXPECTED))
    }
}

/// Hands a [`Shape`] to serde.
pub struct Seed<S>(pub S);

impl<'de, S: Shape<'de>> DeserializeSeed<'de> for Seed<S> {
    type Value = S::Value;

    #[inline]
    fn deserialize<D: serde::Deserializer<'de>>(self, json: D) -> Result<S::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de, S: Shape<'de>> Visitor<'de> for Seed<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(S::EXPECTED)
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<S::Value, E> {
        self.0.text(text)
    }

    #[inline]
    fn visit_u64<E: Error>(self, number: u64) -> Result<S::Value, E> {
        self.0.number(itoa::Buffer::new().format(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<S::Value, E> {
        self.0.number(itoa::Buffer::new().format(number))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<S::Value, E> {
        self.0.number(&number.to_string())
    }

    fn visit_unit<E: Error>(self) -> Result<S::Value, E> {
        self.0.null()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<S::Value, A::Error> {
        self.0.array(items)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<S::Value, A::Error> {
        self.0.object(fields)
    }
}

/// The name of a field, read as its index in this list.
struct Name<'n>(&'n [&'static str]);

impl Shape<'_> for Name<'_> {
    type Value = usize;
    const EXPECTED: &'static str = "the name of a field";

    fn text<E: Error>(self, name: &str) -> Result<usize, E> {
        self.0.iter().position(|&known| known == name).ok_or_else(|| {
            E::custom(format_args!(
                "unknown field {}, expected `{}`",
                excerpt(name),
                self.0.join("` or `")
            ))
        })
    }
}

/// Calls `read` with the index in `names` of each field, which may come once.
pub fn each_field<'de, A: MapAccess<'de>, const N: usize>(
    mut fields: A,
    names: [&'static str; N],
    mut read: impl FnMut(usize, &mut A) -> Result<(), A::Error>,
) -> Result<(), A::Error> {
    let mut seen = [false; N];
    while let Some(index) = fields.next_key_seed(Seed(Name(&names)))? {
        if std::mem::replace(&mut seen[index], true) {
            return Err(Error::duplicate_field(names[index]));
        }
        read(index, &mut fields)?;
    }
    Ok(())
}

/// The value of a field that must be there.
pub fn required<T, E: Error>(value: Option<T>, name: &'static str) -> Result<T, E> {
    value.ok_or_else(|| E::missing_field(name))
}

/// Where a shape leaves its problem, since serde's errors carry only words.
#[derive(Default)]
pub struct Fault {
    /// What stopped the reading, unless the JSON itself did.
    problem: std::cell::Cell<Option<Box<Problem>>>,
    /// The cell that was being read.
    pub cell: std::cell::Cell<Option<crate::Cell>>,
}

impl Fault {
    /// Keeps the problem, if there is one, and stops serde.
    #[inline]
    pub fn keep<T, E: Error>(&self, result: Result<T, Problem>) -> Result<T, E> {
        result.map_err(|problem| {
            self.problem.set(Some(Box::new(problem)));
            E::custom("")
        })
    }

    /// Names the field in which the problem that was kept lies.
    pub fn within(&self, field: &str) {
        self.problem.set(self.problem.take().map(|problem| Box::new(problem.within(field))));
    }

    /// Reads the whole of `source` as `shape`, which keeps its problems here.
    pub fn read<'t, S: Shape<'t>>(
        &self,
        source: &Source<'t>,
        shape: S,
    ) -> Result<S::Value, Problem> {
        let mut json = serde_json::Deserializer::from_str(source.text);
        let value = Seed(shape).deserialize(&mut json);
        value
            .and_then(|value| json.end().map(|()| value))
            .map_err(|error| self.explain(source, error))
    }

    #[cold]
    fn explain(&self, source: &Source<'_>, mut error: serde_json::Error) -> Problem {
        // A clue that ends a string with one backslash hides the quote, and spoils what follows.
        let mut quotes = memchr::memmem::find_iter(source.text.as_bytes(), br#"\""#);
        let hides_quote = quotes.any(|at| !source.text[..at].ends_with('\\'));
        if let Some(problem) = self.problem.take() {
            let recheck = || serde_json::from_str::<serde::de::IgnoredAny>(source.text).err();
            let is_suspect = hides_quote && problem.code == crate::problem::Code::InvalidPuzzle;
            let Some(cause) = is_suspect.then(recheck).flatten() else { return *problem };
            error = cause;
        }
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let column = error.column() + if error.line() == 1 { source.indent } else { 0 };
        let mut detail = format!("bad JSON at column {column}: {cause}");
        if cause == "invalid escape" || hides_quote && !error.is_data() {
            detail += r#": double each backslash (`4\\3`), or write a clue as `4/3` or {"down": 4, "across": 3}"#;
        }
        if cause.starts_with("unknown field") {
            detail += ": remove it; options go in the query string, or in flags";
        }
        let line = source.line + error.line().saturating_sub(1);
        match self.cell.get() {
            Some(cell) => malformed(format!("{detail} (in {cell})")).at(cell).on_line(line),
            None => malformed(detail).on_line(line),
        }
    }
}
