//! `open`. Models `_io_open_impl`.

use std::cell::RefCell;
use std::rc::Rc;

use super::folder::{Folder, find};
use super::{FILE, File, FileObject, Text};
use crate::Reason;
use crate::codecs::registry;
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, error, refusal};
use crate::objects::holdings::Holdings;
use crate::trace::choices::FileEncoding;
use crate::trace::{Event, Function};
use crate::value::{Arguments, Owned, Value};

const LONGEST_NAME: usize = 255;

/// What `open` has been asked for, in any release.
pub(in crate::library) struct Wanted<'a> {
    path: &'a Value,
    object: Addr,
    name: String,
    /// The mode's `r`, `w` or `a`.
    way: u8,
    is_binary: bool,
    encoding: Option<String>,
    errors: Option<String>,
    newline: Option<String>,
}

impl<'a> Wanted<'a> {
    /// `first` is the name of the first parameter.
    pub fn read(vm: &mut Machine, arguments: &Arguments<'a>, first: &str) -> Outcome<Self> {
        let parameters = [first, "mode", "buffering", "encoding", "errors", "newline"];
        let [Some(path), mode, None, options @ ..] = arguments.bind(parameters)? else {
            return Err(arguments.refused());
        };
        let object = path.object().filter(|object| vm.is_native(*object) && path.len(vm) <= Some(LONGEST_NAME));
        let object = object.ok_or_else(|| refusal(Reason::Path, ""))?;
        let is_plain = |name: &String| {
            !matches!(name.as_str(), "" | "." | "..") && name.len() <= LONGEST_NAME && !name.contains(['/', '\0'])
        };
        let name = vm.text_of(object).filter(is_plain).ok_or_else(|| refusal(Reason::Path, ""))?;
        let mode = arguments.c_name(vm, mode)?.unwrap_or_else(|| "r".to_owned());
        let [encoding, errors, newline] =
            options.map(|option| arguments.c_name(vm, option.filter(|value| !matches!(value, Value::None))));
        let (encoding, errors, newline) = (encoding?, errors?, newline?);
        let (&[way @ (b'r' | b'w' | b'a')] | &[way @ (b'r' | b'w' | b'a'), b'b' | b't']) = mode.as_bytes() else {
            return Err(refusal(Reason::NotModelled, &format!("open(…, '{mode}')")));
        };
        Ok(Self { path, object, name, way, is_binary: mode.ends_with('b'), encoding, errors, newline })
    }
}

pub(in crate::library) fn open(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let mut wanted = Wanted::read(vm, arguments, "file")?;
    let Wanted { is_binary, ref encoding, ref errors, ref newline, .. } = wanted;
    if is_binary && encoding.is_some() {
        return Err(error(ExceptionClass::ValueError, "binary mode doesn't take an encoding argument"));
    } else if (is_binary && (errors.is_some() || newline.is_some()))
        || !matches!(newline.as_deref(), None | Some("" | "\n" | "\r" | "\r\n"))
        || encoding.as_deref() == Some("locale")
    {
        return Err(arguments.refused());
    }
    let verdict;
    (verdict, wanted.encoding) = match wanted.encoding {
        _ if is_binary => (FileEncoding::Binary, None),
        Some(given) => (FileEncoding::Given, Some(given)),
        None if vm.profile.opens_as_utf8 => (FileEncoding::Utf8Mode, Some("utf-8".to_owned())),
        None => (FileEncoding::Locale, Some(vm.state::<Folder>().locale.clone())),
    };
    open_as(vm, wanted, verdict, ExceptionClass::FileNotFoundError)
}

/// It is a text file if it has an encoding. `verdict` says where that came from.
pub(in crate::library) fn open_as(
    vm: &mut Machine,
    wanted: Wanted,
    verdict: FileEncoding,
    missing: ExceptionClass,
) -> Outcome<Owned> {
    let Wanted { path, object, name, way, encoding, errors, newline, .. } = wanted;
    vm.call(Function::Open, |vm| {
        vm.skip_temporaries();
        let found = find(vm, &name, path, way, missing);
        let entry = vm.keep_if_raised(object, found)?;
        vm.step(Event::Open { name, encoding: encoding.clone().unwrap_or_default(), verdict });
        let text = encoding.map(|encoding| {
            let info = registry::resolve(vm, &encoding)?;
            let is_continuing = way == b'a' && vm.state::<Folder>().entries[entry].len() > 0;
            let codec = info.codec().map(|codec| if is_continuing { codec.unsigned() } else { codec })?;
            Outcome::Ok(Text { name: info.name, codec, errors: errors.unwrap_or_else(|| "strict".to_owned()), newline })
        });
        let (text, holdings) = (text.transpose()?, Holdings::new(vm, Some(object)));
        let file = File { entry, is_writing: way != b'r', is_closed: false, position: 0, text, holdings };
        let (file, handles) = (Rc::new(RefCell::new(file)), &mut vm.state_mut::<Folder>().entries[entry].handles);
        handles.retain(|other| other.upgrade().is_some_and(|other| !other.borrow().is_closed));
        handles.push(Rc::downgrade(&file));
        vm.create(&FILE, FileObject(file))
    })
}
