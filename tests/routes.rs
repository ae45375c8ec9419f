//! What each route answers, from the real binary.

#![cfg(feature = "server")]

mod common;

use common::samples::{
    BOARD, HDU3338, HDU3338_OUT, HDU5093, HDU5093_OUT, MISTYPED, NEEDS_REPEATS, PUZZLE, UNSOLVABLE,
    slow_board,
};
use common::server::{Response, Server};
use serde_json::{Value, json};

fn assert_problem(response: &Response, status: u16, code: &str, words: &str) -> Value {
    let problem = response.json();
    assert_eq!((response.status, &problem["code"]), (status, &json!(code)), "{problem}");
    assert_eq!(response.header("content-type"), Some("application/problem+json"));
    assert!(problem["detail"].as_str().unwrap().contains(words), "no `{words}` in {problem}");
    problem
}

fn cells(places: &[(usize, usize)]) -> Value {
    places.iter().map(|(row, col)| json!({"row": row, "col": col})).collect()
}

#[test]
fn battleship_gives_placements_and_explains_them_on_request() {
    let server = Server::start(&[]);
    let plain = server.post("/battleship", BOARD).json();
    let fields: Vec<_> = plain.as_object().unwrap().keys().collect();
    assert_eq!(fields.len(), 4, "{fields:?}");
    assert_eq!((&plain["status"], &plain["count"]), (&json!("solved"), &json!(3)));

    let full = server.post("/battleship?include=proof,unique&include=forced", BOARD).json();
    let either = [cells(&[(0, 0), (0, 2), (1, 1)]), cells(&[(0, 0), (0, 3), (1, 1)])];
    let found = [full["placements"].clone(), full["alternative"].clone()];
    assert!(either.iter().all(|ships| found.contains(ships)), "{full}");
    assert_eq!(full["unique"], false);
    assert_eq!(full["forced"], cells(&[(0, 0), (1, 1)]));
    let proof = full["proof"].as_array().unwrap();
    assert_eq!(proof.len(), 2);
    assert_eq!(proof[0], json!({"row": 0, "col": 2, "direction": "across", "length": 2}));
}

#[test]
fn far_columns_and_rows_are_written_in_full() {
    let (server, width) = (Server::start(&[]), 12_001);
    let line = "*#".repeat(width / 2) + "*";
    let across = server.post("/battleship", json!({"grid": [line]}).to_string()).json();
    assert_eq!(
        across["placements"],
        cells(&(0..width).step_by(2).map(|col| (0, col)).collect::<Vec<_>>())
    );
    let down = server
        .post("/battleship", json!({"grid": line.chars().collect::<Vec<_>>()}).to_string())
        .json();
    assert_eq!(
        down["placements"],
        cells(&(0..width).step_by(2).map(|row| (row, 0)).collect::<Vec<_>>())
    );
}

#[test]
fn timing_is_in_the_body_and_the_header_alike() {
    let server = Server::start(&[]);
    for (path, body) in [("/battleship", BOARD), ("/kakuro", PUZZLE), ("/kakuro/batch", HDU3338)] {
        let response = server.post(path, body);
        let (timing, header) =
            (&response.json()["timing"], response.header("server-timing").unwrap());
        let phases = header.split(", ").map(|phase| phase.split_once(";dur=").unwrap());
        let times: Vec<f64> = phases
            .map(|(name, ms)| {
                assert_eq!(timing[format!("{name}_ms")].as_f64(), ms.parse().ok());
                ms.parse().unwrap()
            })
            .collect();
        assert!(times[2] > 0.0 && times[..3].iter().sum::<f64>() <= times[3] + 1e-9, "{header}");
    }
}

#[test]
fn kakuro_picks_its_rules() {
    let server = Server::start(&[]);
    let classic = server.post("/kakuro?include=unique,forced", PUZZLE).json();
    assert_eq!((&classic["rules"], &classic["unique"]), (&json!("classic"), &json!(true)));
    assert_eq!(classic["digits"], json!([[null, null, null], [null, 9, 7], [null, 8, 9]]));
    assert_eq!((&classic["forced"], &classic["fallback"]), (&classic["digits"], &Value::Null));

    let fallen = server.post("/kakuro", NEEDS_REPEATS).json();
    assert_eq!(
        (&fallen["rules"], &fallen["fallback"]["cause"]),
        (&json!("repeats"), &json!("unsolvable"))
    );
    assert_eq!((&fallen["digits"], &fallen["unclued_runs"]), (&json!([[null, 1, 1]]), &json!(2)));

    let strict = server.post("/kakuro?rules=classic", NEEDS_REPEATS);
    assert_eq!((strict.status, &strict.json()["status"]), (200, &json!("unsolvable")));
    assert_eq!(
        strict.json()["conflict"]["clues"],
        json!([{"row": 0, "col": 0, "direction": "across", "sum": 2}])
    );

    let text = server.post("/kakuro?format=text", NEEDS_REPEATS);
    assert_eq!((text.text(), text.header("crossrun-rules")), ("_ 1 1\n", Some("repeats")));
    assert!(text.header("crossrun-fallback").unwrap().starts_with("unsolvable; case 1: "));
    assert_eq!(text.header("crossrun-unclued-runs"), Some("2"));
}

#[test]
fn a_mistyped_puzzle_is_never_called_solved() {
    let server = Server::start(&[]);
    let question = server.post("/kakuro", MISTYPED);
    for advice in ["rules=repeats", "rules=classic", "row "] {
        assert_problem(&question, 422, "ambiguous_rules", advice);
    }
    let batch = server.post("/kakuro/batch", json!([{"grid": MISTYPED}]).to_string()).json();
    assert_eq!(batch["results"][0]["error"]["code"], "ambiguous_rules");

    let one_slip = MISTYPED.replacen("24", "23", 1);
    let answer = server.post("/kakuro?format=json", one_slip).json();
    let repair = json!({
        "row": 3, "col": 0, "direction": "across", "sum": 13, "to": 12, "unique": true
    });
    assert!(answer["conflict"]["repairs"].as_array().unwrap().contains(&repair), "{answer}");
}

#[test]
fn an_id_comes_back_as_it_was_written() {
    let server = Server::start(&[]);
    for id in [r#""a\u0041 <b>""#, "1.50", "123456789012345678901234567890"] {
        for (path, fields) in [
            ("/battleship", r#""grid": ["*"]"#),
            ("/battleship", r#""grid": ["?"]"#),
            ("/battleship/batch", r#""grid": ["?"]"#),
            ("/battleship/check", r#""grid": ["*"], "placements": []"#),
            ("/kakuro/batch", r#""grid": ["/1 ."]"#),
            ("/kakuro/check?rules=classic", r#""grid": ["/1 ."], "digits": ["_ 1"]"#),
            ("/kakuro/hint", r#""grid": ["/1 ."]"#),
            ("/kakuro/hint", r#""grid": ["/3 . ."]"#),
        ] {
            let response = server.post(path, format!(r#"{{{fields}, "id": {id}}}"#));
            assert!(response.text().contains(&format!(r#""id":{id},"#)), "{}", response.text());
        }
    }
}

#[test]
fn a_problem_of_a_whole_list_has_no_puzzles_id() {
    let server = Server::start(&["--max-items", "2"]);
    let line = "{\"id\": 1, \"grid\": [\"*\"]}\n";
    for (path, lines) in [("/battleship", 2), ("/battleship?sea=", 2), ("/battleship/batch", 3)] {
        let problem = server.post(path, line.repeat(lines)).json();
        assert!(problem["code"].is_string() && problem["id"].is_null(), "{problem}");
    }
}

#[test]
fn the_name_of_an_option_may_be_percent_encoded() {
    let reply = Server::start(&[]).post("/battleship?timeout%5Fms=9000&%66ormat=text", BOARD);
    assert_eq!(reply.text(), "3\n");
}

#[test]
fn the_work_on_an_item_that_fails_counts_as_solving() {
    let body = json!([{"grid": MISTYPED}, {"grid": ["?"]}]).to_string();
    let batch = Server::start(&[]).post("/kakuro/batch", body).json();
    assert!(batch["failed"] == 2 && batch["timing"]["solve_ms"].as_f64() > Some(0.0), "{batch}");
}

#[test]
fn only_a_unique_classic_puzzle_is_graded_and_taught() {
    let server = Server::start(&[]);
    let taught = server.post("/kakuro?include=difficulty,steps,link", PUZZLE).json();
    assert_eq!((&taught["unique"], &taught["difficulty"]["level"]), (&json!(true), &json!("easy")));
    assert_eq!(taught["steps"].as_array().unwrap().len(), 4);
    let linked = server.post("/kakuro?format=json", taught["link"].as_str().unwrap()).json();
    assert_eq!(linked["digits"], taught["digits"]);

    let open = r#"{"grid": ["/3 . ."]}"#;
    let answer = server.post("/kakuro?include=difficulty,steps", open).json();
    assert!(
        answer["unique"] == false && answer["difficulty"].is_null() && answer["steps"].is_null()
    );
    let repeats = server.post("/kakuro?include=steps&rules=repeats", PUZZLE);
    assert_problem(&repeats, 400, "invalid_option", "classic");
    assert_problem(&server.post("/kakuro/hint", open), 422, "not_unique", "solution");
    assert_problem(&server.post("/kakuro/hint", UNSOLVABLE), 422, "no_solution", "solution");
}

#[test]
fn hints_lead_through_a_generated_puzzle() {
    let server = Server::start(&[]);
    let made = server.get("/kakuro/generate?rows=7&cols=8&level=medium&seed=a").json();
    assert_eq!((&made["seed"], &made["difficulty"]["level"]), (&json!("a"), &json!("medium")));
    let mut attempt = json!({"grid": made["grid"], "digits": vec![[(); 8]; 7]});
    loop {
        let hint = server.post("/kakuro/hint", attempt.to_string()).json();
        let Some(step) = hint.get("step") else { break assert_eq!(hint["status"], "complete") };
        let [row, col] = ["row", "col"].map(|field| step[field].as_u64().unwrap() as usize);
        assert!(attempt["digits"][row][col].is_null());
        attempt["digits"][row][col] = step["digit"].clone();
    }
    assert_eq!(attempt["digits"], made["digits"]);
}

#[test]
fn generating_has_three_formats_and_keeps_to_the_limits() {
    let server = Server::start(&["--max-cells", "400", "--max-items", "5"]);
    let text = server.get("/battleship/generate?format=text&count=2&rows=1&cols=3");
    assert_eq!(text.text().lines().count(), 5);
    let seed = text.header("crossrun-seed").unwrap();
    let again = server.get(&format!("/battleship/generate?rows=1&cols=3&seed={seed}")).json();
    assert_eq!(again["grid"][0], text.text().lines().nth(2).unwrap());
    let has_digits = |query| {
        server.get(&format!("/kakuro/generate?{query}")).text().contains(r#"class="digit""#)
    };
    assert_eq!([has_digits("format=svg"), has_digits("draw=answer")], [false, true]);
    for (path, status, code, words) in [
        ("/kakuro/generate?count=2", 400, "invalid_option", "format=text"),
        ("/kakuro/generate?level=hard&rules=repeats", 400, "invalid_option", "level"),
        ("/kakuro/generate?block_share=0.5", 400, "invalid_option", "rules=repeats"),
        ("/battleship/generate?ice_share=NaN", 400, "invalid_option", "share"),
        ("/battleship/generate?rows=0", 400, "invalid_option", "at least 1"),
        ("/kakuro/generate?rows=21&cols=20", 413, "too_large", "--max-cells"),
        ("/battleship/generate?count=6&format=text", 413, "too_large", "--max-items"),
    ] {
        assert_problem(&server.get(path), status, code, words);
    }
}

#[test]
fn a_faulty_grid_comes_back_as_it_was_read() {
    let batch = Server::start(&[]).post("/kakuro/batch?include=grid", "/3 x _\n").json();
    let item = &batch["results"][0];
    assert_eq!((&item["status"], &item["grid"]), (&json!("error"), &json!(["\\3 # ."])));
}

#[test]
fn judge_text_gives_the_judges_output() {
    let server = Server::start(&[]);
    let counts = server.post("/battleship", HDU5093);
    assert_eq!(
        (counts.text(), counts.header("content-type")),
        (HDU5093_OUT, Some("text/plain; charset=utf-8"))
    );
    assert!(counts.header("server-timing").is_some());
    let fills = server.post("/kakuro", HDU3338);
    assert_eq!((fills.text(), fills.header("crossrun-fallback")), (HDU3338_OUT, None));
    let none = server.post("/kakuro?format=text", UNSOLVABLE);
    assert!(none.status == 200 && none.text().starts_with("no solution: "));
    assert_eq!(none.text().lines().count(), 1);
}

#[test]
fn the_format_follows_the_option_then_accept_then_the_body() {
    let server = Server::start(&[]);
    let kind = |path, accept, body| {
        let response = server.request("POST", path, &[("Accept", accept)], body);
        response.header("content-type").unwrap().split(';').next().unwrap().to_owned()
    };
    assert_eq!(kind("/battleship", "*/*", BOARD), "application/json");
    assert_eq!(kind("/battleship", "text/plain", BOARD), "text/plain");
    assert_eq!(kind("/battleship", "application/json", "1 2\n**\n"), "application/json");
    assert_eq!(kind("/battleship", "application/json, text/plain", "1 2\n**\n"), "text/plain");
    assert_eq!(kind("/battleship?format=text", "application/json", BOARD), "text/plain");
    let reluctant = "application/json, text/plain;q=0.1";
    assert_eq!(kind("/battleship", reluctant, "1 2\n**\n"), "application/json");
    assert_eq!(kind("/battleship", reluctant, HDU5093), "text/plain");
    assert_eq!(
        kind("/battleship?include=grid", "text/plain, */*;q=0.9", BOARD),
        "application/json"
    );
    let two = server.request("POST", "/battleship", &[("Accept", "application/json")], HDU5093);
    assert_problem(&two, 406, "not_acceptable", "/battleship/batch");
    let refused = server.request("POST", "/battleship", &[("Accept", "audio/ogg")], BOARD);
    assert_problem(&refused, 406, "not_acceptable", "application/json");
}

#[test]
fn bad_input_names_its_cause_and_the_server_goes_on() {
    let server = Server::start(&["--max-cells", "100"]);
    let too_many_cells = json!({"grid": ["*".repeat(101)]}).to_string();
    for (path, body, status, code, words) in [
        ("/battleship", r#"{"grid": ["**""#, 400, "malformed_body", "line 1"),
        ("/battleship", r#"{"grid": ["*"], "gird": 1}"#, 400, "malformed_body", "gird"),
        ("/battleship?rules=classic", BOARD, 400, "invalid_option", "`rules`"),
        ("/battleship?include=prof", BOARD, 400, "invalid_option", "`prof`"),
        ("/battleship?timeout_ms=0", BOARD, 400, "invalid_option", "timeout_ms"),
        ("/battleship?format=json&format=text", BOARD, 400, "invalid_option", "twice"),
        ("/battleship?include=proof", HDU5093, 400, "invalid_option", "format=json"),
        ("/battleship?format=json", HDU5093, 400, "invalid_option", "/battleship/batch"),
        ("/kakuro/check", PUZZLE, 400, "invalid_option", "rules is required"),
        ("/battleship", "*#*o**", 400, "malformed_body", "--data-binary"),
        ("/battleship?sea=a&sea=b", BOARD, 400, "invalid_option", "twice"),
        ("/battleship?sea=", BOARD, 400, "invalid_option", "%23"),
        ("/battleship", "[]", 400, "malformed_body", "no puzzle"),
        ("/kakuro/judge", r#"{"input": "[]", "output": ""}"#, 400, "malformed_body", "no puzzle"),
        ("/battleship", r#"{"grid": []}"#, 422, "invalid_puzzle", "empty"),
        ("/battleship", r#"{"grid": ["**", "*"]}"#, 422, "invalid_puzzle", "row 1"),
        ("/battleship", "2\n1 1\n*\n1 2\n*?\n", 422, "invalid_puzzle", "case 2"),
        ("/battleship", r#"{"grid": ["S*S"]}"#, 422, "invalid_puzzle", "see each other"),
        ("/kakuro", r#"{"grid": ["\\99999999999 ."]}"#, 422, "invalid_puzzle", "99999999999"),
        ("/kakuro", r#"{"grid": ["\\3 # ."]}"#, 422, "invalid_puzzle", "no run"),
        ("/battleship", "1\n9 2\n**\n", 422, "invalid_puzzle", "9"),
        ("/battleship", &too_many_cells, 413, "too_large", "--max-cells"),
    ] {
        assert_problem(&server.post(path, body), status, code, words);
    }
    let unknown = server.post("/battleship", r#"{"grid": ["***", "**?"]}"#);
    let problem = assert_problem(&unknown, 422, "invalid_puzzle", "`?`");
    assert_eq!((&problem["row"], &problem["col"]), (&json!(1), &json!(2)));
    assert!((400..500).contains(&server.post("/kakuro", "4000000000 4000000000\n# 1\\\n").status));
    assert_eq!(server.post("/battleship", BOARD).status, 200);
}

#[test]
fn a_bad_puzzle_spoils_only_its_own_item_of_a_batch() {
    let server = Server::start(&[]);
    let body = format!(r#"[{PUZZLE}, {{"grid": ["?"]}}, {UNSOLVABLE}, 7, {NEEDS_REPEATS}]"#);
    let batch = server.post("/kakuro/batch?include=unique", body).json();
    let results = batch["results"].as_array().unwrap();
    let statuses: Vec<_> = results.iter().map(|item| &item["status"]).collect();
    assert_eq!(statuses, ["solved", "error", "unsolvable", "error", "solved"]);
    assert_eq!(
        (&batch["failed"], &results[1]["error"]["code"]),
        (&json!(2), &json!("invalid_puzzle"))
    );
    assert!(results[4]["unique"] == true && results[4]["timing"]["solve_ms"].is_f64());

    let cases = server.post("/battleship/batch", "3\n1 2\n**\n1 2\n*?\n1 3\n*#*\n").json();
    let counts: Vec<_> = (0..3).map(|case| cases["results"][case]["count"].as_u64()).collect();
    assert_eq!(counts, [Some(1), None, Some(2)]);
    assert_eq!(server.post("/battleship/batch", "[]").json()["results"], json!([]));
}

#[test]
fn a_batch_that_runs_out_of_time_keeps_its_finished_answers() {
    let (server, slow) = (Server::start(&[]), slow_board());
    let body = format!("[{BOARD},{}{BOARD}]", format!("{slow},").repeat(20));
    let batch = server.post("/battleship/batch?timeout_ms=400", body).json();
    assert_eq!(batch["results"][0]["count"], 3, "{}", batch["detail"]);
    assert_eq!(batch["results"][21]["error"]["code"], "deadline_exceeded");
    assert_problem(
        &server.post("/battleship?timeout_ms=40", slow),
        504,
        "deadline_exceeded",
        "timeout_ms",
    );
}

#[test]
fn items_that_are_never_reached_keep_their_ids() {
    let items = (0..50_000).map(|id| json!({"id": id, "grid": ["*"]}).to_string() + "\n");
    let body = String::from_iter(items);
    let server = Server::start(&[]);
    // The shortest limit that leaves the time to cut the body into puzzles.
    let post = |ms| server.post(&format!("/battleship/batch?timeout_ms={ms}"), &body);
    let batch = (1..1000).map(post).find(|reply| reply.status == 200).unwrap().json();
    let results = batch["results"].as_array().unwrap();
    assert!((0..50_000).all(|id| results[id]["id"] == id));
    let late = results.iter().filter(|item| item["error"]["code"] == "deadline_exceeded").count();
    assert!(late > 0 && batch["failed"] == late, "{late}");
}

#[test]
fn answers_can_be_sent_back_to_be_checked() {
    let server = Server::start(&[]);
    let check = |solve: &str, path: &str, puzzle: &str, field: &str, change: fn(&mut Value)| {
        let mut claim: Value = serde_json::from_str(puzzle).unwrap();
        claim[field] = server.post(solve, puzzle).json()[field].take();
        change(&mut claim[field]);
        server.post(path, claim.to_string()).json()
    };
    let ships = |change| check("/battleship", "/battleship/check", BOARD, "placements", change);
    assert_eq!(ships(|_| {})["optimal"], true);
    let fewer = ships(|ships| drop(ships.as_array_mut().unwrap().pop()));
    assert_eq!((&fewer["valid"], &fewer["optimal"]), (&json!(true), &json!(false)));
    assert_eq!(
        ships(|ships| ships[2]["col"] = 0.into())["violations"][0]["cells"],
        cells(&[(1, 0)])
    );

    let digits = |change| check("/kakuro", "/kakuro/check?rules=classic", PUZZLE, "digits", change);
    let verdict = |report: Value| (report["valid"] == true, report["complete"] == true);
    assert_eq!(verdict(digits(|_| {})), (true, true));
    assert_eq!(verdict(digits(|digits| digits[1][1] = Value::Null)), (true, false));
    assert_eq!(verdict(digits(|digits| digits[1][1] = 0.into())), (false, true));
    assert_eq!(digits(|digits| digits[1][1] = 1.into())["total_violations"], 2);
}

#[test]
fn the_judge_takes_any_right_fill_and_nothing_else() {
    let server = Server::start(&[]);
    let judge = |input: &str, output: &str| {
        server.post("/kakuro/judge", json!({"input": input, "output": output}).to_string()).json()
    };
    let open = "2 3\nXXXXXXX XXXXXXX XXXXXXX\nXXX\\004 ....... .......\n";
    for (output, accepted) in [
        ("_ _ _\n_ 1 3\n", true),
        ("_ _ _ \r\n_ 2 2", true),
        ("_ _ _\n_ 2 3\n", false),
        ("_ _ _\n_ 0 4\n", false),
        ("_ _ _\n_ 3 _\n", false),
        ("_ _ _\n", false),
        ("_ _ _\n_ 1 3\n_ _ _\n", false),
        ("no solution: I gave up\n", false),
        ("", false),
    ] {
        let verdict = judge(open, output);
        assert_eq!(verdict["accepted"], accepted, "{output:?}: {verdict}");
        assert_eq!(verdict["message"].is_null(), accepted);
    }
    assert_eq!(judge(&open.replace("004", "019"), "no solution\n")["accepted"], true);
    let second_wrong = judge(HDU3338, &HDU3338_OUT.replace("9 9 4", "9 8 5"));
    assert_eq!([0, 1].map(|case| second_wrong["cases"][case]["valid"] == true), [true, false]);
}
