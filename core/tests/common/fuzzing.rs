//! What must hold for any input at all. The first byte picks the target, and the second a release and a handler.

use strscope::diagnose;
use strscope::frame::Detail;
use strscope::link::Link;
use strscope::narration::Language;
use strscope::{Converter, Mode, Playback, Progress, Release, Request, Run};

const CODECS: &str = "utf-8 utf-8-sig utf-16 utf-32-be ascii cp1252 unicode_escape raw_unicode_escape gb2312 gbk gb18030 \
                      hz big5 cp950 shift_jis cp932 euc_jp euc_kr cp949";
const HANDLERS: [&str; 6] = ["strict", "ignore", "replace", "surrogateescape", "surrogatepass", "backslashreplace"];
/// Enough for a few calls and loops, and few enough that an endless one costs little.
const STATEMENTS: usize = 300;

pub fn check(input: &[u8]) {
    let [target, choice, bytes @ ..] = input else { return };
    let (text, choice) = (String::from_utf8_lossy(bytes), usize::from(*choice));
    let request = Request::prompt(Release::all().nth(choice % Release::all().count()).unwrap(), &text);
    match target {
        b'p' => run(request),
        b's' => run(Request { mode: Mode::Script, ..request }),
        b'f' => run(Request { mode: Mode::Script, file: Some(bytes.into()), ..request }),
        b'l' => {
            let link = Link::parse(&text).to_string();
            assert_eq!(Link::parse(&link).to_string(), link);
        }
        b'd' => drop((diagnose::paste(&text, Language::English), diagnose::file(bytes, Language::Chinese))),
        _ => convert(request.target.release, usize::from(*target), choice, bytes),
    }
}

fn run(mut request: Request) {
    strscope::script::describe(&mut request);
    match Run::new(&request).and_then(|run| run.advance(STATEMENTS)) {
        Ok(Progress::Done(trace)) => {
            strscope::offer_after(&request, Ok(&trace));
            let playback = Playback::new(trace);
            for frame in (0..20).map_while(|stop| playback.frame(Detail::Story, stop)) {
                assert!(!Language::English.caption(frame.step()).what.0.is_empty());
                drop((frame.blocks(10), frame.input(), frame.terminal(600, 48)));
            }
        }
        Ok(_) => {}
        Err(refusal) => drop((
            strscope::offer_after(&request, Err(&refusal)),
            Language::English.refusal_in(&request.program, &refusal),
        )),
    }
}

fn convert(release: Release, codec: usize, handler: usize, bytes: &[u8]) {
    let names: Vec<_> = CODECS.split_whitespace().collect();
    let (name, handler) = (names[codec % names.len()], HANDLERS[handler / 8 % HANDLERS.len()]);
    let converter = Converter::named(release, name).unwrap();
    if let Ok(chars) = converter.decode(bytes, handler) {
        let again = converter.encode(&chars, handler);
        if (name, handler) == ("utf-8", "surrogateescape") && !release.is_python2() {
            assert_eq!(again.as_deref(), Ok(bytes));
        }
    }
}
