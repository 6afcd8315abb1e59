use super::*;

fn map_of(rows: &[&str]) -> Map {
    let (height, width) = (rows.len(), rows[0].len());
    Map::parse(&format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", rows.join("\n")))
        .unwrap()
}

/// The answer for a trip from the top left corner to the bottom right.
fn across(rows: &[&str]) -> String {
    let map = map_of(rows);
    let goal = [rows.len() - 1, rows[0].len() - 1];
    let mut output = Vec::new();
    answer(&map, &[Ok(Query { start: [0, 0], goal })], &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn a_diagonal_costs_the_root_of_two() {
    assert_eq!(across(&["."]), "0.00000000\n");
    assert_eq!(across(&["....", "....", "...."]), "3.82842712\n");
}

#[test]
fn a_diagonal_cuts_no_corner() {
    assert_eq!(across(&[".@", ".."]), "2.00000000\n");
    assert_eq!(across(&["...", ".T.", "..."]), "4.00000000\n");
    assert_eq!(across(&[".@", "@."]), "unreachable\n");
}

#[test]
fn land_leads_only_to_ground_and_swamp() {
    assert_eq!(across(&[".GS."]), "3.00000000\n");
    for row in [".@.", ".O.", ".T.", ".W."] {
        assert_eq!(across(&[row]), "unreachable\n");
    }
}

#[test]
fn water_leads_only_to_water() {
    assert_eq!(across(&["WW", "WW"]), "1.41421356\n");
    assert_eq!(across(&["W.", "WW"]), "2.00000000\n");
    for row in ["W.W", "W.", ".W"] {
        assert_eq!(across(&[row]), "unreachable\n");
    }
}

#[test]
fn an_impossible_query_costs_only_its_own_line() {
    let map = map_of(&["..TT"]);
    let ends = ["2 0 3 0", "2 0 2 0", "2 0 1 0", "9 0 0 0", "x", "0 0 1 0"];
    let lines = ends.map(|ends| format!("0 m 4 1 {ends} 1.00\n")).concat();
    let queries = scenario::parse(&format!("version 1.0\n{lines}"), &map).unwrap();
    let mut output = Vec::new();
    answer(&map, &queries, &mut output).unwrap();
    assert_eq!(output, b"unreachable\nunreachable\nunreachable\nerror\nerror\n1.00000000\n");
}

#[test]
fn the_model_passes_the_audit() {
    let map = map_of(&["......", ".@@@..", "...@..", ".T...."]);
    let report = AStar::dense().audit(&map.towards([3, 5]), [[0, 0].into()]);
    assert!(report.findings().is_empty(), "{report}");
}

#[test]
fn crlf_blank_lines_and_spaces_in_a_name_are_accepted() {
    let map = Map::parse("type octile\r\nheight 1\r\nwidth 2\r\nmap\r\n..\r\n\r\n").unwrap();
    let queries = scenario::parse("version 1\r\n\r\n0\tmy map\t2\t1\t1\t0\t0\t0\t1\r\n", &map);
    assert_eq!(queries.unwrap().remove(0).unwrap().start, [0, 1]);
}

#[test]
fn a_bad_map_gives_the_place_and_the_cause() {
    let with_rows = |rows| format!("type octile\nheight 2\nwidth 2\nmap\n{rows}");
    for (text, error) in [
        (String::new(), "line 1: expected `type octile`"),
        ("type octile\nheight 0".into(), "line 2: expected `height` and a number from 1 to 65535"),
        (with_rows("..\n"), "line 6: the map ends after 1 of its 2 rows"),
        (with_rows("..\n...\n"), "line 6: the row has 3 cells, not 2"),
        (with_rows(".x\n..\n"), "line 5, column 2: 'x' is not one of .GS@OTW"),
        (with_rows("..\n..\n..\n"), "line 7: there are more rows than the height, 2"),
    ] {
        assert_eq!(Map::parse(&text).unwrap_err(), error);
    }
}

#[test]
fn a_bad_scenario_gives_the_place_and_the_cause() {
    let map = map_of(&["..", ".@"]);
    assert_eq!(scenario::parse("", &map).unwrap_err(), "line 1: expected `version 1`");
    for (line, cause) in [
        ("0 m 2 2 0 0", "expected 9 fields, but there are 6"),
        ("0 m 3 2 0 0 0 1 1", "this is for a 3x2 map, not 2x2"),
        ("0 m 2 2 -1 0 0 1 1", "the start has \"-1\", not a number from 0 to 65535"),
        ("0 m 2 2 2 0 0 1 1", "the start (2, 0) is outside the map"),
    ] {
        let mut queries = scenario::parse(&format!("version 1\n{line}"), &map).unwrap();
        assert_eq!(queries.remove(0).unwrap_err(), format!("line 2: {cause}"));
    }
}
