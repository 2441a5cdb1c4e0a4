//! What a run costs its host, counted in bytes allocated and bytes moved, so that no test depends on a clock.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_void;

use strscope::exchange::Reply;
use strscope::frame::Detail;
use strscope::{Playback, Reason};

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
    static MOVED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

unsafe extern "C" {
    /// glibc's `memmove` by another name.
    fn __memmove_chk(to: *mut c_void, from: *const c_void, len: usize, room: usize) -> *mut c_void;
}

/// Stands in for the C library's, which is what a `Vec` calls to make or close a gap.
#[unsafe(no_mangle)]
unsafe extern "C" fn memmove(to: *mut c_void, from: *const c_void, len: usize) -> *mut c_void {
    MOVED.set(MOVED.get() + len);
    // An optimiser that sees that there is room calls `memmove` in its place, for ever.
    let room = std::hint::black_box(len);
    // SAFETY: the caller's promises are passed on.
    unsafe { __memmove_chk(to, from, len, room) }
}

fn cost(work: impl FnOnce()) -> usize {
    let before = ALLOCATED.get() + MOVED.get();
    work();
    ALLOCATED.get() + MOVED.get() - before
}

#[test]
fn moving_a_list_along_is_counted() {
    let mut items = vec![0_u8; 5000];
    assert_eq!(cost(|| _ = std::hint::black_box(&mut items).remove(0)), 4999);
}

#[test]
fn many_live_objects_cost_in_proportion() {
    for program in [
        "s = 'ab ' * N\nfor i in range(3): l = s.split()",
        "l = list('我' * N)\nm = [c + c for c in l]\nl = 0",
        "import sys\nfor k in 'ab': l = [sys.intern(k + str(i)) for i in range(N)]",
        "l = ('éb ' * N).split()\nl = [c.encode().decode() for c in l]",
    ] {
        let [small, large] = ["6000", "24000"].map(|count| {
            cost(|| {
                let playback = Playback::new(common::trace("3.13", &program.replace('N', count)));
                let last = playback.frame(Detail::Story, playback.stops(Detail::Story).len() - 1).unwrap();
                std::hint::black_box((last.blocks(4), last.counters()));
            })
        });
        assert!(large < small * 5, "{program}: {small}, and {large} for four times as many");
    }
}

#[test]
fn a_large_reply_is_packed_without_being_copied() {
    let reply = Reply::Done(Ok(common::trace("3.15", "b = 'café 😀'.encode() * 300000\ns = b.decode()")), None);
    let whole = reply.pack();
    let mut rest = &whole[..];
    let spent = cost(|| reply.pack_in_pieces(&mut |piece| rest = rest.strip_prefix(piece).unwrap()));
    assert!(rest.is_empty() && whole.len() > 10_000_000);
    assert!(spent < whole.len() / 10, "{spent} bytes to pack {}", whole.len());
}

#[test]
fn a_huge_name_is_refused_before_it_is_copied() {
    const LENGTH: usize = 4_000_000;
    for (version, statement) in [
        ("3.15", "'a'.encode(s)"),
        ("2.7", "'a'.decode(s)"),
        ("3.9", "b'\\xff'.decode('ascii', s)"),
        ("3.13", "codecs.lookup(s)"),
        ("3.13", "codecs.getincrementaldecoder('gbk')(s)"),
        ("3.13", "open(s)"),
        ("3.13", "open('a', s)"),
        ("3.13", "open('a', 'w', newline=s)"),
        ("3.13", "f'{1:{s}}'"),
        ("3.13", "'{:{}}'.format(1, s)"),
    ] {
        let making = format!("import codecs\ns = 'a' * {LENGTH}");
        let spent = cost(|| {
            let refusal = common::whole(&common::request(version, &format!("{making}\n{statement}"))).unwrap_err();
            assert!(matches!(refusal.reason, Reason::NameLimit | Reason::Path), "{statement}: {refusal:?}");
        });
        assert!(spent < cost(|| drop(common::trace(version, &making))) + LENGTH / 2, "{statement}: {spent}");
    }
}

#[test]
fn a_refusal_quotes_only_the_start_of_a_value() {
    let refusal = common::whole(&common::request("3.13", &format!("import {}", "x".repeat(4000)))).unwrap_err();
    assert!(refusal.subject.len() < 300 && refusal.subject.ends_with('…'), "{}", refusal.subject);
}
