//! `reversed`.

use super::iterator;
use crate::heap::{Machine, Outcome};
use crate::library::containers::{announced, exactly};
use crate::library::protocol;
use crate::value::{Arguments, Object, Owned, Type, Value};

pub(super) static REVERSED: Type = Type { new: Some(announced!("reversed", construct)), ..iterator("reversed", next) };
static OF_LIST: [Type; 2] = [iterator("list_reverseiterator", next), iterator("listreverseiterator", next)];

struct Backwards {
    /// It lets go of this at the end.
    whole: Option<Owned>,
    left: usize,
}

impl Object for Backwards {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.whole);
    }
}

fn construct(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ([whole], is_old) = (exactly(arguments)?, vm.profile.str_is_bytes);
    if let Some(iterator) = protocol::special(vm, whole, "__reversed__", &[])? {
        return Ok(iterator);
    } else if whole.len(vm).is_none() && (whole.class() == "dict" || !protocol::has_special(vm, whole, "__getitem__")) {
        let message = format!("'{}' object is not reversible", vm.class_of(whole));
        return Err(protocol::lacking(
            whole,
            if is_old { "argument to reversed() must be a sequence" } else { &message },
        ));
    }
    let class = if let Value::List(_) = whole { &OF_LIST[usize::from(is_old)] } else { &REVERSED };
    let (left, whole) = (protocol::len(vm, whole)?, Some(vm.share(whole)));
    vm.create(class, Backwards { whole, left })
}

fn next(vm: &mut Machine, iterator: &Value) -> Outcome<Option<Owned>> {
    let own = iterator.own_mut::<Backwards>(vm);
    let item = match own.whole.as_deref().copied().zip(own.left.checked_sub(1)) {
        Some((whole, position)) => {
            own.left = position;
            protocol::item_at(vm, &whole, position)
        }
        None => Ok(None),
    };
    if !matches!(item, Ok(Some(_))) {
        let whole = iterator.own_mut::<Backwards>(vm).whole.take();
        vm.release_all(whole);
    }
    item
}
