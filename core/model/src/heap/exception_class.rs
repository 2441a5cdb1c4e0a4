//! The built-in exception classes, and their bases.

/// Each row is a base, and the classes that derive directly from it.
macro_rules! classes {
    ($($base:ident => $($class:ident),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum ExceptionClass { BaseException, $($($class),+),* }

        impl ExceptionClass {
            const ALL: &[Self] = &[Self::BaseException, $($(Self::$class),+),*];

            pub fn name(self) -> &'static str {
                ["BaseException", $($(stringify!($class)),+),*][self as usize]
            }

            pub fn base(self) -> Option<Self> {
                match self {
                    Self::BaseException => None,
                    $($(Self::$class)|+ => Some(Self::$base),)*
                }
            }
        }
    };
}

classes! {
    BaseException => SystemExit, KeyboardInterrupt, GeneratorExit, Exception;
    Exception => ArithmeticError, AssertionError, AttributeError, BufferError, EOFError, ImportError, LookupError, MemoryError, NameError;
    Exception => OSError, RuntimeError, StopIteration, SyntaxError, SystemError, TypeError, ValueError, Warning;
    ArithmeticError => OverflowError, ZeroDivisionError;
    LookupError => IndexError, KeyError;
    NameError => UnboundLocalError;
    OSError => FileNotFoundError;
    RuntimeError => NotImplementedError, RecursionError;
    SyntaxError => IndentationError;
    IndentationError => TabError;
    ValueError => UnicodeError;
    UnicodeError => UnicodeDecodeError, UnicodeEncodeError, UnicodeTranslateError;
    Warning => DeprecationWarning, SyntaxWarning, UnicodeWarning;
    // Only Python 2 has it as a class of its own.
    Exception => IOError;
}

impl ExceptionClass {
    /// The module that a traceback names it by, unless it is a builtin.
    pub fn module(self) -> Option<&'static str> {
        None
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|class| class.name() == name)
    }

    /// As `issubclass`, for which a class is a subclass of itself.
    pub fn is_subclass_of(self, ancestor: Self) -> bool {
        self == ancestor || self.base().is_some_and(|base| base.is_subclass_of(ancestor))
    }
}

#[cfg(test)]
mod tests {
    use super::ExceptionClass::{self, *};

    #[test]
    fn a_class_derives_from_its_bases_and_from_nothing_else() {
        let ancestors = ExceptionClass::ALL.iter().filter(|ancestor| UnicodeDecodeError.is_subclass_of(**ancestor));
        assert!(ancestors.eq(&[BaseException, Exception, ValueError, UnicodeError, UnicodeDecodeError]));
        assert!(!UnicodeWarning.is_subclass_of(UnicodeError));
    }

    #[test]
    fn a_class_is_found_by_its_name() {
        assert_eq!(ExceptionClass::named("TabError"), Some(TabError));
        assert_eq!(ExceptionClass::named("Tab"), None);
    }
}
