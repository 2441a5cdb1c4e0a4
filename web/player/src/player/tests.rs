use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use strscope::Answering;
use strscope::exchange::{Question, Reply};
use strscope::file::Saved;

use super::*;

/// The engine's replies to the latest question, by way of their packed form.
fn replies(player: &Player) -> News {
    let question = Question::unpack(&player.question().pack()).unwrap();
    News::Replies(Reply::unpack(&Answering::new(question).flat_map(|reply| reply.pack()).collect::<Vec<_>>()))
}

impl Player {
    fn answered(mut self) -> Self {
        self.answer();
        self
    }

    fn answer(&mut self) {
        if let Some(number) = self.asking.as_ref().map(|asking| asking.number) {
            self.hear(number, replies(self));
        }
    }

    fn act(&mut self, action: Action) {
        self.apply(action);
        self.answer();
    }
}

fn open(fragment: &str) -> Player {
    Player::new(fragment, Language::English).answered()
}

fn event(player: &Player) -> &'static str {
    player.frame().unwrap().step().kind.key()
}

#[test]
fn a_link_of_format_1_opens_at_its_place() {
    let player = open("#v=1&py=3.9&code=b%20%3D%20'%E6%88%91'.encode()%0Ab.decode()&at=2:alloc:2&lang=zh-CN");
    assert_eq!(
        (player.request.target.release.version(), player.language, event(&player)),
        ("3.9", Language::Chinese, "widen")
    );
    assert_eq!((player.request.program.as_str(), player.link_problem), ("b = '我'.encode()\nb.decode()", None));
}

#[test]
fn a_link_may_be_written_loosely() {
    let player = open("#py=3.9&code='a'+'b'%0D%0A1&detail=Every&lang=ZH_cn&utm_source=x");
    assert_eq!(
        (player.request.program.as_str(), player.detail, player.language),
        ("'a'+'b'\n1", Detail::Every, Language::Chinese)
    );
    assert_eq!(player.link_problem, None);
}

#[test]
fn a_link_with_no_program_keeps_the_typed_one() {
    let mut player = open("");
    player.act(Action::Edit("'mine'".to_owned()));
    player.act(Action::Open("#v=1&py=3.9".to_owned()));
    assert_eq!((player.request.program.as_str(), player.link_problem), ("'mine'", Some(LinkProblem::NoProgram)));
}

#[test]
fn a_large_file_is_named_by_the_link_and_comes_back_with_its_fields() {
    let mut player = open("#code=len(open('a').read())");
    player.act(Action::SetFile("a".to_owned(), Some(vec![b'x'; 70_000].into())));
    let link = player.link();
    assert!(link.files.is_empty() && link.kept.is_some());
    assert_eq!(open(&link.to_string()).link_problem, Some(LinkProblem::MissingFiles));
    let whole = Link { kept: None, files: player.files_link().files, ..link };
    assert_eq!(open(&whole.to_string()).request, player.request);
}

#[test]
fn converting_a_file_asks_for_its_encoding_and_starts_another_program() {
    let mut player = open("#file=print('%D6%D0')");
    let (number, to) = (player.work.number, Saved::default());
    player.act(Action::ChangeFile(vec![Change::SaveAs(to.clone())]));
    assert_eq!((player.notes.conversion.as_ref(), player.work.number), (Some(&to), number));
    player.act(Action::ChangeFile([Saved::new("gbk", false), to].map(Change::SaveAs).to_vec()));
    assert_eq!(player.playback().unwrap().trace.output(), "中\n".as_bytes());
    assert!(player.notes.conversion.is_none() && player.work.number > number);
}

#[test]
fn equal_results_are_equal_to_their_ends() {
    let result = |program: &str| open(&format!("#code={program}")).playback().unwrap().result();
    assert_eq!(result("x%0Aprint(1)%0Ay").lines().count(), 3);
    for length in [700, 70_000] {
        assert_ne!(result(&format!("print('a' * {length} + 'b')")), result(&format!("print('a' * {length} + 'c')")));
    }
}

#[test]
fn changing_the_detail_loses_no_place() {
    let mut player = open("#code='aé我'&detail=every");
    for stop in 0..player.stops().len() {
        player.act(Action::Seek(stop));
        player.act(Action::SetDetail(Detail::Story));
        assert!((player.frame().unwrap().since..=player.frame().unwrap().index).contains(&stop));
        player.act(Action::SetDetail(Detail::Every));
        assert_eq!(player.stop(), stop);
    }
}

#[test]
fn the_place_outlasts_a_half_typed_program() {
    let mut player = open("#py=3.9&code='我'&at=1:widen:1");
    for program in ["'我", "", "'你好'"] {
        player.act(Action::Edit(program.to_owned()));
    }
    assert_eq!(event(&player), "widen");
}

#[test]
fn playing_stops_at_the_end_and_starts_again() {
    let mut player = open("#code='é'");
    player.act(Action::SetPlaying(true));
    for _ in 2..player.stops().len() {
        assert!(player.is_playing);
        player.act(Action::Tick);
    }
    assert!(player.is_at_end() && !player.is_playing);
    player.act(Action::SetPlaying(true));
    assert_eq!((player.stop(), player.is_playing), (0, true));
}

#[test]
fn the_last_trace_stays_until_the_next_proves_slow() {
    let mut player = open("#code=1");
    player.apply(Action::Edit("for n in range(5000): pass".to_owned()));
    assert!(player.is_busy() && player.frame().is_some() && player.progress().is_none());
    let number = player.questions;
    player.hear(number, News::Slow);
    player.hear(number, News::Replies(Answering::new(player.question()).take(3).collect()));
    assert!(player.frame().is_none() && player.progress().unwrap().statements >= 2000);
    player.hear(number, News::Downloading(true));
    assert!(player.progress().is_some(), "Cancel stays while a table loads");
    player.apply(Action::Refuse(Reason::Cancelled));
    player.hear(number, replies(&player));
    assert!(!player.is_busy() && player.frame().is_none());
}

#[test]
fn a_late_answer_never_replaces_newer_text() {
    let mut player = Player::new("#code=1", Language::English);
    let (number, late) = (player.questions, replies(&player));
    player.apply(Action::Edit("2".to_owned()));
    player.hear(number, late);
    assert!(player.is_busy() && player.request.program == "2");
    assert_eq!(player.answered().playback().unwrap().trace.output(), b"2\n");
}

#[test]
fn another_place_in_the_same_run_asks_nothing() {
    let mut player = open("#py=3.9&code='我'");
    player.apply(Action::Open("#py=3.9&code='我'&at=1:widen:1".to_owned()));
    assert_eq!((player.is_busy(), event(&player)), (false, "widen"));
}

#[test]
fn every_example_traces_on_every_version_that_it_allows() {
    let mut untold = std::collections::BTreeSet::new();
    for example in EXAMPLES {
        for profile in Release::all() {
            let mut player = open("");
            player.act(Action::SetVersion(profile));
            player.act(Action::Choose(example));
            assert!(example.is_shown_by(&player.request) && player.offer.is_none(), "{}", example.id);
            let trace = &player.playback().unwrap().trace;
            assert!(trace.unrun.is_none(), "{}", example.id);
            assert!(example.group == "files" || trace.syntax_errors().next().is_none(), "{}", example.id);
            for [before, step] in trace.steps.array_windows() {
                let caption = Language::English.caption(step);
                if Language::English.pseudo_code(step).current.is_none() || caption == Language::English.caption(before)
                {
                    untold.insert(format!("{} @{} in {:?}: {caption}", example.id, step.kind.key(), step.function()));
                }
            }
        }
    }
    assert!(untold.is_empty(), "these lack pseudo-code, or a caption of their own: {untold:#?}");
}

/// The figure of the full player on a laptop and on a phone, of a slide, and of an embed in a column and on a phone.
const STAGES: [(i32, i32); 5] = [(880, 380), (350, 370), (770, 250), (660, 340), (310, 400)];

#[test]
fn every_step_of_every_example_fits_every_stage() {
    let mut too_tall = std::collections::BTreeSet::new();
    for example in EXAMPLES {
        let mut player = open("");
        player.act(Action::Choose(example));
        let playback = player.playback().unwrap();
        for (detail, (width, height)) in Detail::ALL.into_iter().flat_map(|detail| STAGES.map(|size| (detail, size))) {
            let stage = strscope_diagram::Stage {
                language: Language::English,
                width,
                height,
                unfolded: &[],
                only: &[],
                is_brief: false,
            };
            for frame in (0..).map_while(|stop| playback.frame(detail, stop)) {
                let scene = stage.scene(frame);
                if scene.height > height {
                    too_tall.insert(format!(
                        "{} @{} at {width}: {}",
                        example.id,
                        frame.step().kind.key(),
                        scene.height
                    ));
                }
            }
        }
    }
    assert!(too_tall.is_empty(), "{too_tall:#?}");
}

#[test]
fn a_program_that_takes_the_place_of_an_example_starts_in_lines() {
    let typed = |actions: &[Action]| {
        let mut player = open("");
        actions.iter().for_each(|action| player.act(action.clone()));
        player.detail
    };
    let afresh = Action::Type("len('é'.encode())".to_owned());
    assert_eq!(typed(std::slice::from_ref(&afresh)), Detail::Lines);
    assert_eq!(typed(&[Action::Type(format!("{}\n1", EXAMPLES[0].program))]), Detail::Story);
    assert_eq!(typed(&[Action::SetDetail(Detail::Every), afresh.clone()]), Detail::Every);
    assert_eq!(typed(&[afresh, Action::Choose(&EXAMPLES[1])]), Detail::Story);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(393), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_program_survives_its_link(program in "[^\r]*") {
        let mut player = open("");
        player.act(Action::Edit(program));
        prop_assert_eq!(Link::parse(&player.link().to_string()), player.link());
    }

    #[test]
    fn any_file_survives_its_link(file in any::<Vec<u8>>()) {
        let mut player = open("");
        player.act(Action::OpenFile(file.into()));
        prop_assert_eq!(open(&player.link().to_string()).request, player.request);
    }

    #[test]
    fn any_fragment_opens(fragment in "#?((v|py|code|at|lang|mode|file|saved|x)=[%0-9a-f:.é'(]{0,9}&?){0,5}") {
        let mut player = open(&fragment);
        for action in [Action::Next, Action::NextAllocation, Action::Seek(usize::MAX), Action::Back, Action::SetPlaying(true)] {
            player.act(action);
            prop_assert!(player.stop() < player.stops().len().max(1));
        }
    }
}
