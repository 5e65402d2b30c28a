use hanoi_race_shared::{Move, ReadRouteError, read_route};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{board, route, seeded};

fn read(text: &str) -> Result<Vec<Move>, ReadRouteError> {
    read_route(text, &board("hanoi-3"))
}

#[test]
fn a_route_is_read_as_people_paste_it() {
    for text in [
        "1>3 1>2 3>2",
        "1-3, 1-2, 3-2.",
        "1 -> 3; 1 => 2; 3 – 2",
        "A→C A→B C→B",
        "a ➡\u{fe0f} c\u{a0}a ➡\u{fe0f} b\u{a0}c ➡\u{fe0f} b",
        "AC ab Cb",
        "13 12 32",
        "A to C, then A to B and C to B",
        "\u{feff}1. A→C\r\n2. A→B\r\n\r\n3. C→B\r\n",
        "1) 1>3\r2) 1>2\r3) 3>2",
        "1. AC 2. AB 3. CB",
        "1. AC AB\n2. CB",
        "#1 AC\n#2 AB\n#3 CB",
        "Move 1: peg A to peg C\nMove 2: peg A to peg B\nMove 3: peg C to peg B",
        "Move disk 1 from A to C.\nMove disk 2 from A to B.\nMove disk 1 from C to B.",
        "Route: AC AB CB",
        "- AC\n- AB\n- CB",
        "# three moves\nAC  # the smallest\nAB\nCB",
        "```\n1>3\n1>2\n3>2\n```",
        "'1>3 1>2 3>2'",
        "1 3\n1 2\n3 2",
        "from,to\n1,3\n1,2\n3,2",
        "step,from,to\n1,1,3\n2,1,2\n3,3,2",
        "to,from\n3,1\n2,1\n2,3",
        "from,to,step\n1,3,1\n1,2,2\n3,2,3",
        "From peg;To peg;Note\r\nA;C;\"first; small\"\r\n\r\nA;B;\r\nC;B\r\n;;",
        "ms\tTo\tDisk\tMove\tFrom\n120\tC\t1\t1\tA\n340\tB\t2\t2\tA\n900\tB\t1\t3\tC",
        "| # | **To** | **From** |\n|---|:-:|---|\n| 1 | C | A |\n| 2 | B | A |\n| 3 | B | C |",
        "\"to\",\"from\"\n# a comment\n\"3\",\"1\"\n\"2\",\"1\"\n\"2\",\"3\"",
        "#\tto\tfrom\tnote\n1\t3\t1\n2\t2\t1\n3\t2\t3\tlast",
        "to  from\n3   1\n2   1\n2   3",
        "from,to\n1>3\n1>2\n3>2",
        "from,to\n1>3,1>2\n3>2",
        "from to\n1. A→C\n2. A→B\n3. C→B",
        "# from to\n1 -> 3\n1 -> 2\n3 -> 2",
        "# from the start to the end\nAC AB CB",
        "from A to C\nfrom A to B\nfrom C to B",
        "1\tA>C\n2\tA>B\n3\tC>B",
        "[[0,2],[0,1],[2,1]]",
        "```json\n[[0,2],[0,1],[2,1]]\n```",
        r#"{"length":3,"route":[[0,2],[0,1],[2,1]]}"#,
        r#"{"log":[{"from":0,"to":2,"ms":1},{"from":0,"to":1,"ms":2},{"from":2,"to":1,"ms":3}]}"#,
    ] {
        assert_eq!(read(text), Ok(route(&[(0, 2), (0, 1), (2, 1)])), "{text}");
    }
    assert_eq!(read(" \n"), Ok(Vec::new()));
}

#[test]
fn what_is_ambiguous_is_refused_with_the_cause() {
    for (text, cause) in [
        ("1>3 0>2", "step 2: there is no stack 0"),
        ("1>3>2", "exactly two stacks"),
        ("1-3-1-2", "exactly two stacks"),
        ("1 3 1 2", "exactly two stacks"),
        ("1,3,1,2", "exactly two stacks"),
        ("132", "exactly two stacks"),
        ("1>", "exactly two stacks"),
        ("1. AC\n2.\n3. CB", "Line 2, step 2: a move names exactly two stacks"),
        ("to,from\n3,1\n\n2>1", "Line 4, step 2: the row's cells do not match"),
        ("note,to,from\nup, and over,3,1", "Line 2, step 1: the row's cells do not match"),
        ("to,from,step\n3,1,2\n2,1,1", "Line 2 is numbered 2 where 1 was expected"),
        ("to,from,note\n,1,lost", "Line 2, step 1: a move names exactly two stacks"),
        ("to,from\nC AB,A", "Line 2, step 1: a move names exactly two stacks"),
        ("to,disk,from\nC,3,A", "names disk 3"),
        ("from,to,from\n1,3,2", "Line 1, step 1: a move names exactly two stacks"),
        ("from A to\nAC", "Line 1, step 1: a move names exactly two stacks"),
        ("C from A", "exactly two stacks"),
        ("from,to\n#REF!,3\n1,2", "Line 2, step 1: \"#\" is not part of a move"),
        ("1.3", "exactly two stacks"),
        ("1>13", "exactly two stacks"),
        ("1>C", "a piece or a stack"),
        ("A←C", "\"←\" is not part of a move"),
        ("(1,2) (1,3)", "\"(\" is not part of a move"),
        ("\n\nAC\nundo", "Line 4, step 2: \"undo\""),
        ("1. AC\n3. CB", "Line 2 is numbered 3 where 2 was expected"),
        ("1. AC\n1. AC", "Line 2 is numbered 1 where 2 was expected"),
        ("Move disk 3 from A to C", "names disk 3"),
        ("[1,3]", "step 1 is not two stacks"),
        ("[[0,2],[0,256]]", "step 2 is not two stacks"),
        ("[[0,2],[0,1,2]]", "step 2 is not two stacks"),
        ("[[0,2]", "JSON cannot be read"),
    ] {
        let message = read(text).expect_err(text).to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_stack_that_the_board_lacks_is_left_for_verify_to_name() {
    let illegal = board("hanoi-3").verify(&read("1>3 1>4").unwrap()).unwrap_err();
    assert!(illegal.to_string().starts_with("Step 2 (A→D) is illegal. There is no such peg"));
}

fn any_route() -> impl Strategy<Value = Vec<Move>> {
    vec((0..5u8, 0..5u8).prop_map(Move::from), 0..30)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_style_of_route_reads_back(
        moves in any_route(),
        first in select(&b"1Aa"[..]),
        arrow in select(&["", ">", "-", "->", " → ", " to ", " - "][..]),
        gap in select(&[" ", ",", ", ", ";", "\t", "\n", "\r\n", "\n\n"][..]),
        label in select(&["", "{}. ", "{}) ", "{}: ", "#{} ", "Step {}: "][..]),
        opening in select(&["", "\u{feff}", "\n  "][..]),
    ) {
        let name = |stack| char::from(first + stack);
        let write = |(number, step): (u32, &Move)| {
            format!("{}{}{arrow}{}", label.replace("{}", &number.to_string()), name(step.from), name(step.to))
        };
        let text = opening.to_owned() + &(1..).zip(&moves).map(write).collect::<Vec<_>>().join(gap);
        prop_assert_eq!(read(&text), Ok(moves), "{}", text);
    }

    #[test]
    fn json_reads_back(moves in any_route()) {
        prop_assert_eq!(read(&serde_json::to_string_pretty(&moves).unwrap()), Ok(moves));
    }

    /// Whatever is accepted, no stack that it names is dropped, added or reordered.
    #[test]
    fn letters_are_never_misread(text in "([A-C][ >-]{0,2}[A-C]?[ ,;\n]){0,4}") {
        if let Ok(moves) = read(&text) {
            let named: Vec<_> = text.bytes().filter(u8::is_ascii_alphabetic).map(|letter| letter - b'A').collect();
            prop_assert_eq!(moves.iter().flat_map(|step| [step.from, step.to]).collect::<Vec<_>>(), named);
        }
    }
}
