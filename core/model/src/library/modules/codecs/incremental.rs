//! Incremental encoders and decoders as objects, and `iterencode` and `iterdecode`, which feed one.

use super::functions;
use crate::codecs::Codec;
use crate::codecs::incremental::Decoder;
use crate::codecs::registry::{self, CodecInfo, Direction};
use crate::codecs::stream_encoder::StreamEncoder;
use crate::heap::{Machine, Outcome};
use crate::library::modules::making::{self, no_arguments, only, type_error};
use crate::library::{iteration, protocol, text};
use crate::objects::holdings::Buffer;
use crate::target::ALL;
use crate::trace::Event;
use crate::value::table::{Row, method};
use crate::value::{Arguments, Object, Owned, Type, Value};

static ENCODER: Type = Type {
    methods: &[&[
        method("IncrementalEncoder.encode", ALL, |vm, this, arguments| {
            let [Some(input), is_final] = arguments.bind(["input", "final"])? else { return Err(arguments.refused()) };
            encode(vm, this, arguments, input, arguments.flag(is_final)?)
        }),
        method("IncrementalEncoder.reset", ALL, |vm, this, arguments| {
            no_arguments(arguments).map(|()| this.own_mut::<Encoder>(vm).stream.reset()).map(|()| Owned::NONE)
        }),
        method("IncrementalEncoder.getstate", ALL, |vm, this, arguments| {
            no_arguments(arguments)?;
            this.own::<Encoder>(vm).stream.state(vm.profile).map(Owned::number).ok_or_else(|| arguments.refused())
        }),
        method("IncrementalEncoder.setstate", ALL, |vm, this, arguments| {
            let set =
                only(arguments)?.int().and_then(|state| this.own::<Encoder>(vm).stream.with_state(vm.profile, state));
            this.own_mut::<Encoder>(vm).stream = set.ok_or_else(|| arguments.refused())?;
            Ok(Owned::NONE)
        }),
    ]],
    attributes: &[Row::new("errors", ALL, |vm, this| making::attribute(vm, &this.own::<Encoder>(vm).errors.clone()))],
    ..Type::unplaced("IncrementalEncoder")
};

static DECODER: Type = Type {
    methods: &[&[
        method("IncrementalDecoder.decode", ALL, |vm, this, arguments| {
            let [Some(input), is_final] = arguments.bind(["input", "final"])? else { return Err(arguments.refused()) };
            decode(vm, this, arguments, input, arguments.flag(is_final)?)
        }),
        method("IncrementalDecoder.reset", ALL, |vm, this, arguments| {
            no_arguments(arguments)?;
            let own = this.own_mut::<DecoderObject>(vm);
            own.decoder.reset();
            std::mem::take(&mut own.kept).flush(vm);
            Ok(Owned::NONE)
        }),
        method("IncrementalDecoder.getstate", ALL, decoder_state),
        method("IncrementalDecoder.setstate", ALL, set_decoder_state),
    ]],
    attributes: &[Row::new("errors", ALL, |vm, this| {
        let errors = this.own::<DecoderObject>(vm).decoder.errors().to_owned();
        making::attribute(vm, &errors)
    })],
    ..Type::unplaced("IncrementalDecoder")
};

static FEEDER: Type = iteration::iterator("generator", next);

#[derive(Clone)]
pub(super) struct Encoder {
    module: &'static str,
    pub stream: StreamEncoder,
    pub errors: String,
}

impl Object for Encoder {}

impl Encoder {
    pub fn new(info: CodecInfo, errors: String) -> Outcome<Self> {
        Ok(Self { module: info.module, stream: StreamEncoder::new(info.codec()?), errors })
    }

    pub fn encode(&mut self, vm: &mut Machine, arguments: &Arguments, input: &Value, is_final: bool) -> Outcome<Owned> {
        let (codec, module) = (self.stream.next_codec(), self.module);
        // After its BOM, the codec calls the function for one byte order.
        let module = if codec != self.stream.codec && codec != Codec::Utf8 { &format!("{module}_le") } else { module };
        let errors = Some(self.errors.as_str());
        vm.skip_temporaries();
        let mut encode = |vm: &mut Machine, text| self.stream.encode(vm, text, errors, is_final);
        let bytes = functions::with_text(vm, arguments, module, input, &mut encode);
        input.object().filter(|_| bytes.is_err()).into_iter().for_each(|input| vm.lose_count_of(input));
        bytes.map(Owned::bytes)
    }
}

struct DecoderObject {
    decoder: Decoder,
    /// The argument that it keeps as `errors`.
    errors: Option<Owned>,
    /// A chunk that is itself what is pending.
    kept: Buffer,
}

impl Object for DecoderObject {
    fn release(mut self: Box<Self>, vm: &mut Machine) {
        self.kept.flush(vm);
        vm.release_all(self.errors);
    }
}

pub(super) fn errors_or_strict(vm: &mut Machine, arguments: &Arguments, errors: Option<&Value>) -> Outcome<String> {
    Ok(arguments.c_name(vm, errors)?.unwrap_or_else(|| "strict".to_owned()))
}

pub(super) fn new_encoder(vm: &mut Machine, info: CodecInfo, arguments: &Arguments) -> Outcome<Owned> {
    let [errors] = arguments.bind(["errors"])?;
    errors.and_then(Value::object).into_iter().for_each(|errors| vm.lose_count_of(errors));
    let encoder = Encoder::new(info, errors_or_strict(vm, arguments, errors)?)?;
    vm.untraced("IncrementalEncoder()", |vm| vm.create(&ENCODER, encoder))
}

pub(super) fn new_decoder(vm: &mut Machine, info: CodecInfo, arguments: &Arguments) -> Outcome<Owned> {
    let [given] = arguments.bind(["errors"])?;
    let errors = errors_or_strict(vm, arguments, given)?;
    vm.step(Event::NewDecoder { name: info.name });
    let decoder = Decoder::new(info.codec()?, errors);
    let errors = given.filter(|_| decoder.is_python()).map(|given| vm.share(given));
    vm.create(&DECODER, DecoderObject { decoder, errors, kept: Buffer::default() })
}

fn encode(vm: &mut Machine, this: &Value, arguments: &Arguments, input: &Value, is_final: bool) -> Outcome<Owned> {
    let mut encoder = this.own::<Encoder>(vm).clone();
    let bytes = encoder.encode(vm, arguments, input, is_final);
    *this.own_mut(vm) = encoder;
    bytes
}

fn decode(vm: &mut Machine, this: &Value, arguments: &Arguments, input: &Value, is_final: bool) -> Outcome<Owned> {
    let mut decoder = this.own::<DecoderObject>(vm).decoder.clone();
    let chunk = match *input {
        Value::Bytes(chunk) => chunk,
        Value::Str(_) if decoder.is_buffered() && !vm.profile.coerces_text => {
            return Err(type_error("can't concat str to bytes"));
        }
        _ => {
            let content = text::bytes_like(vm, input)
                .filter(|_| !vm.profile.coerces_text)
                .ok_or_else(|| arguments.refused())?
                .to_vec();
            let copy = making::bytes(vm, &content)?;
            return vm.using(copy, |vm, copy| decode(vm, this, arguments, copy, is_final));
        }
    };
    let before = decoder.pending().len();
    let decoded = decoder.decode(vm, chunk, is_final);
    let (after, is_python, own) = (decoder.pending().len(), decoder.is_python(), this.own_mut::<DecoderObject>(vm));
    own.decoder = decoder;
    let (errors, mut kept) = (own.errors.as_ref().and_then(|errors| errors.object()), std::mem::take(&mut own.kept));
    if decoded.is_err() && is_python {
        // The traceback keeps one frame or several, which have the chunk and the decoder under several names.
        errors.iter().chain(kept.objects()).chain([&chunk.0]).for_each(|held| vm.lose_count_of(*held));
    } else if is_python && (chunk.len(vm) > 0 || after != before) {
        // It keeps `(buffer + chunk)[consumed:]`, and that is the chunk itself if it adds and cuts nothing.
        kept.flush(vm);
        if before == 0 && after == chunk.len(vm) {
            kept.hold(vm, chunk.0);
        }
    }
    this.own_mut::<DecoderObject>(vm).kept = kept;
    decoded.map(Owned::str)
}

fn decoder_state(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let decoder = this.own::<DecoderObject>(vm).decoder.clone();
    // In Python 2, only some of the codecs with a BOM tell of it.
    let is_known = if vm.profile.str_is_bytes { decoder.is_stateless() } else { decoder.is_python() };
    if !is_known || !arguments.values.is_empty() {
        return Err(arguments.refused());
    }
    vm.untraced("getstate()", |vm| {
        let pending = making::bytes(vm, decoder.pending())?;
        let pending = making::doubted(vm, pending);
        making::pair(vm, pending, decoder.flags() as usize)
    })
}

fn set_decoder_state(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (state, decoder) =
        (only(arguments)?.sequence().map(|state| state.items(vm)), &this.own::<DecoderObject>(vm).decoder);
    let Some(&[Value::Bytes(pending), Value::Int(flags @ 0..3)]) = state else { return Err(arguments.refused()) };
    let mut fresh = decoder.clone();
    fresh.reset();
    if !decoder.is_python() || flags > fresh.flags() || (vm.profile.str_is_bytes && fresh.flags() != 0) {
        return Err(arguments.refused());
    }
    vm.lose_count_of(pending.0);
    fresh.restore(if fresh.is_buffered() { pending.read(vm).to_vec() } else { Vec::new() }, flags);
    this.own_mut::<DecoderObject>(vm).decoder = fresh;
    Ok(Owned::NONE)
}

/// Like any generator, it does nothing until it is first asked.
struct Feeder {
    direction: Direction,
    /// The items, the encoding, and any handler's name. Then their iterator and the coder. At the end, nothing.
    held: Vec<Owned>,
    has_begun: bool,
}

impl Object for Feeder {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.held);
    }
}

pub(super) fn iterate(vm: &mut Machine, arguments: &Arguments, direction: Direction) -> Outcome<Owned> {
    let bound @ [Some(_), Some(_), _] = arguments.bind(["iterator", "encoding", "errors"])? else {
        return Err(arguments.refused());
    };
    let held = bound.into_iter().flatten().map(|value| vm.share(value)).collect();
    vm.untraced(arguments.name, |vm| vm.create(&FEEDER, Feeder { direction, held, has_begun: false }))
}

fn begin(vm: &mut Machine, direction: Direction, given: &[Value]) -> Outcome<Vec<Owned>> {
    let arguments = Arguments { name: "codecs.iterencode", ..Arguments::of(&given[2..]) };
    let name = arguments.c_name(vm, given.get(1))?.unwrap_or_default();
    let (info, make) =
        (registry::resolve(vm, &name)?, if direction == Direction::Encoding { new_encoder } else { new_decoder });
    vm.gather(|vm, held| {
        held.push(make(vm, info, &arguments)?);
        protocol::iterate(vm, &given[0]).map(|items| held.push(items))
    })
}

fn next(vm: &mut Machine, this: &Value) -> Outcome<Option<Owned>> {
    let own = this.own_mut::<Feeder>(vm);
    let (direction, mut held) = (own.direction, std::mem::take(&mut own.held));
    if !std::mem::replace(&mut own.has_begun, true) {
        held = vm.using_all(held, |vm, given| begin(vm, direction, given))?;
    }
    let mut is_final = held.is_empty();
    let made = loop {
        if is_final {
            break Ok(None);
        }
        match feed(vm, direction, &held[0], &held[1], &mut is_final) {
            Ok(empty) if empty.len(vm) == Some(0) => vm.release(empty),
            other => break other.map(Some),
        }
    };
    if is_final || made.is_err() {
        vm.release_all(held)
    } else {
        this.own_mut::<Feeder>(vm).held = held
    }
    made
}

/// What the coder makes of the next item, or of the end.
fn feed(vm: &mut Machine, direction: Direction, coder: &Value, items: &Value, is_final: &mut bool) -> Outcome<Owned> {
    let (item, is_encoding) = (protocol::next(vm, items)?, direction == Direction::Encoding);
    *is_final = item.is_none();
    let item = item.map_or_else(|| making::string(vm, &[], is_encoding), Ok)?;
    let arguments =
        Arguments { name: if is_encoding { "codecs.iterencode" } else { "codecs.iterdecode" }, ..Arguments::of(&[]) };
    vm.using(item, |vm, item| {
        if is_encoding {
            encode(vm, coder, &arguments, item, *is_final)
        } else {
            decode(vm, coder, &arguments, item, *is_final)
        }
    })
}
