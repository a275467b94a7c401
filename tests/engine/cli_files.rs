//! The files that `train` writes: nothing in them is lost.

use crate::support::Folder;

const SPEC: &str = "genetic:population=6,games=2,features=holes+lines,test_games=2,test_cap=50";

fn train(generations: u32, flags: &str) -> String {
    format!("stacklab train {SPEC},generations={generations} {flags}")
}

#[test]
fn a_second_run_keeps_the_first_under_another_name() {
    let folder = Folder::new("second-run");
    assert_eq!(folder.said(&format!(": > a.json; {}", train(2, "--out a.json --log a.csv"))), "");
    for number in [1, 2] {
        let old = [folder.text("a.json"), folder.text("a.csv")];
        let said = folder.said(&train(2, &format!("--out a.json --log a.csv --seed 1{number}")));
        for (name, old) in ["a.json", "a.csv"].into_iter().zip(old) {
            let kept = format!("{name}.{number}.bak");
            assert!(said.contains(&kept) && folder.text(&kept) == old && folder.text(name) != old, "{said}");
        }
    }
    assert_eq!(folder.said(&train(3, "--out a.json --log a.csv --resume a.json")), "");
    let names = "a.csv a.csv.1.bak a.csv.2.bak a.json a.json.1.bak a.json.2.bak";
    assert_eq!(folder.printed("echo $(LC_ALL=C ls -A)").trim(), names);

    folder.write("net", "an older model");
    assert!(folder.said("stacklab train network:boards=1 --out net").contains("net.1.bak"));
    assert_eq!(folder.text("net.1.bak"), "an older model");
}

#[test]
fn a_run_that_cannot_start_changes_no_file() {
    let folder = Folder::new("cannot-start");
    folder.said(&format!("{}; ln -s a.json link; ln a.json twin", train(2, "--out a.json --log a.csv")));
    let everything = || folder.printed("ls -A; cat a.json a.csv");
    let before = everything();
    let mut cases = vec![
        ("--out typo/a.json --log a.csv", "cannot write typo/a.json"),
        ("--out a.json --log typo/a.csv", "cannot write typo/a.csv"),
        ("--out . --log a.csv", "cannot write ."),
        ("--out a.json --log a.json", "--log and --out both name"),
        ("--out new --log ./new", "--log and --out both name"),
        ("--out a.json --log link", "--log and --out both name"),
        ("--out b.json --resume a.json --log twin", "--log and --resume both name"),
        ("--out a.json --resume a.json --log a.csv --seed 2", "cannot change its seed"),
    ];
    if cfg!(target_os = "linux") {
        cases.push(("--out /dev/full --log a.csv", "cannot write /dev/full"));
    }
    for (flags, words) in cases {
        folder.assert_refuses(&format!("train {SPEC},generations=3 {flags}"), words);
        assert_eq!(everything(), before, "{flags}");
    }
}

#[test]
fn a_name_a_link_and_a_mode_survive() {
    let folder = Folder::new("survivors");
    folder.said(&format!("umask 022; mkdir real; ln -s real/a.json link; {}", train(2, "--out link")));
    assert!(folder.printed("ls -l real/a.json").starts_with("-rw-r--r--"));
    folder.write("link", folder.text("link").replacen('{', r#"{"name":"Мой лучший","#, 1));
    folder.said(&format!("chmod 660 link; {}; test -L link", train(3, "--resume link --out link")));
    let saved = folder.text("real/a.json");
    assert!(saved.contains(r#""name":"Мой лучший""#) && saved.contains("generations=3"));
    assert!(folder.printed("ls -l real/a.json").starts_with("-rw-rw----"));
}

/// A run of 3 steps in `half.json`, with its log, and the log of 5 steps.
fn logs(name: &str) -> (Folder, String, String) {
    let folder = Folder::new(name);
    folder.said(&train(3, "--out half.json --log half.csv"));
    folder.said(&train(5, "--out whole.json --log whole.csv"));
    let [half, whole] = ["half.csv", "whole.csv"].map(|name| folder.text(name));
    (folder, half, whole)
}

/// Resumes that run with a log, which must be kept. Returns the new log and the messages.
#[track_caller]
fn resume_with(folder: &Folder, log: &[u8]) -> (String, String) {
    folder.write("log.csv", log);
    let said = folder
        .said(&format!("rm -f *.bak; {}", train(5, "--resume half.json --out /dev/null --log log.csv")));
    assert!(folder.read("log.csv.1.bak") == log && said.contains("log.csv.1.bak"), "{said}");
    (folder.text("log.csv"), said)
}

#[test]
fn a_resaved_log_is_continued() {
    let (folder, half, whole) = logs("resaved-log");
    let each_row = |change: &dyn Fn(&str) -> String| half.lines().map(|row| change(row) + "\n").collect();
    let rounded = |cell: &str| cell.parse().map_or(cell.to_owned(), |number: f64| format!("{number:.2}"));
    let mut rows: Vec<&str> = half.lines().collect();
    rows[1..].reverse();
    let texts: [String; 9] = [
        format!("\u{feff}{}", half.replace('\n', "\r\n")),
        format!("sep=;\n{}\n;;;\n", half.replace(',', ";").replace('.', ",")),
        half.replace(',', "\t").to_uppercase(),
        each_row(&|row| format!("\"{}\"", row.replace(',', "\",\""))),
        each_row(&|row| format!("note,{row}")),
        each_row(&|row| row.split(',').map(rounded).collect::<Vec<_>>().join(",")),
        rows.join("\n"),
        format!("{half}4,1"),
        whole.clone(),
    ];
    let utf16 = format!("\u{feff}{half}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for log in texts.into_iter().map(String::into_bytes).chain([utf16]) {
        let (continued, said) = resume_with(&folder, &log);
        assert!(continued == whole && !said.contains("warning"), "{said}{}", String::from_utf8_lossy(&log));
    }
}

#[test]
fn a_foreign_log_is_set_aside() {
    let (folder, half, whole) = logs("foreign-log");
    folder.said(&train(3, "--out other.json --log other.csv --seed 2"));
    let mut rest: Vec<&str> = whole.lines().collect();
    rest.drain(1..=3);
    for (log, cause) in [
        (folder.read("other.csv"), "is not this run's"),
        (b"id,name\n1,Ada\n2,Alan\n".into(), "columns"),
        (half.replace("\n2,", "\ntwo,").into(), "line 3: step is \"two\""),
        (vec![0xff, 0xd8, 0xff], "not UTF-8"),
    ] {
        let (fresh, said) = resume_with(&folder, &log);
        assert!(said.contains(cause) && said.contains("lack 3 steps"), "{said}");
        assert_eq!(fresh.lines().collect::<Vec<_>>(), rest);
    }
    let piped = folder.printed(&train(5, "--resume half.json --out /dev/null --log /dev/stdout"));
    assert_eq!(piped.lines().take(3).collect::<Vec<_>>(), rest);
}

#[test]
fn the_hint_can_be_pasted_and_has_the_rules() {
    let folder = Folder::new("hints");
    let rules = "--rows 6 --randomizer bag --preview 1 --hold --scoring classic";
    for out in ["'it'\\''s $5 & more.json'", "a,b.json", "lee", "-", "/dev/null"] {
        let printed = folder.printed(&train(2, &format!("{rules} --out {out}")));
        let weights = printed.lines().next().unwrap().rsplit(' ').next().unwrap();
        let hint = printed.split_once("Try it: ").unwrap().1.trim();
        assert!(hint.contains(rules), "{hint}");
        let cap = if printed.contains(" 0 of them capped") { "" } else { "--pieces 50" };
        assert_eq!(folder.printed(hint), folder.run(&format!("play {rules} {cap} --agent greedy:{weights}")));
    }
    let printed = folder.printed("stacklab train network:boards=1 --rows 5 --out 'my model'");
    assert!(printed.ends_with("Try: --rows 5 --agent network:model='my model'\n"), "{printed}");
}
