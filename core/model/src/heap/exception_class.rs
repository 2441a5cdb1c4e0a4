//! The built-in exception classes, and their bases.

/// Each row is a base, and the classes that derive directly from it.
macro_rules! classes {
    ($($base:ident => $($class:ident),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum ExceptionClass { BaseException, $($($class),+),* }

        impl ExceptionClass {
            const ALL: &[Self] = &[Self::BaseException, $($(Self::$class),+),*];

            fn variant(self) -> &'static str {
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
    ArithmeticError => FloatingPointError, OverflowError, ZeroDivisionError;
    LookupError => IndexError, KeyError;
    NameError => UnboundLocalError;
    OSError => FileExistsError, FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError, TimeoutError;
    OSError => UnsupportedOperation;
    ImportError => ModuleNotFoundError;
    Exception => ReferenceError;
    RuntimeError => NotImplementedError, RecursionError;
    SyntaxError => IndentationError;
    IndentationError => TabError;
    ValueError => UnicodeError, BinasciiError, JSONDecodeError;
    UnicodeError => UnicodeDecodeError, UnicodeEncodeError, UnicodeTranslateError;
    Warning => DeprecationWarning, SyntaxWarning, UnicodeWarning;
    Warning => BytesWarning, FutureWarning, ImportWarning, PendingDeprecationWarning, RuntimeWarning, UserWarning;
    // Only Python 2 has these as classes of their own.
    Exception => StandardError, EnvironmentError, IOError;
}

impl ExceptionClass {
    pub fn name(self) -> &'static str {
        if self == Self::BinasciiError { "Error" } else { self.variant() }
    }

    /// The module that a traceback names it by, unless it is a builtin.
    pub fn module(self) -> Option<&'static str> {
        match self {
            Self::BinasciiError => Some("binascii"),
            Self::JSONDecodeError => Some("json.decoder"),
            Self::UnsupportedOperation => Some("io"),
            _ => None,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|class| class.name() == name)
    }

    /// As `issubclass`, for which a class is a subclass of itself.
    pub fn is_subclass_of(self, ancestor: Self) -> bool {
        self.derives(ancestor, Self::base)
    }

    /// The same in Python 2, which has more classes between these.
    pub fn is_old_subclass_of(self, ancestor: Self) -> bool {
        self.derives(ancestor, |class| match class {
            Self::IOError | Self::OSError => Some(Self::EnvironmentError),
            Self::UnsupportedOperation => Some(Self::IOError),
            Self::StandardError | Self::StopIteration | Self::Warning | Self::BinasciiError => Some(Self::Exception),
            _ => class.base().map(|base| if base == Self::Exception { Self::StandardError } else { base }),
        })
    }

    fn derives(self, ancestor: Self, base: fn(Self) -> Option<Self>) -> bool {
        let second = (self == Self::UnsupportedOperation).then_some(Self::ValueError);
        self == ancestor || base(self).into_iter().chain(second).any(|class| class.derives(ancestor, base))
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
