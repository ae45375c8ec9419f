//! What a style sheet would say. It is written out as presentation attributes.

/// The attributes of a class.
pub fn paint(class: &str) -> &'static str {
    match class {
        "frame" => r##"fill="none" stroke="#253247" stroke-width="2""##,
        "frame sample" => r##"fill="none" stroke="#98a2b3" stroke-width="2""##,
        "forced" => r##"fill="#087443""##,
        "changed" => r##"fill="none" stroke="#7a3fd1" stroke-width="2" stroke-dasharray="5 3""##,

        "sea" => r##"fill="#cfe7f7""##,
        "sea-lines" => r##"stroke="#fff""##,
        "ice" => r##"fill="#fff" stroke="#6f9dbd""##,
        "iceberg" => r##"fill="#27496d""##,
        "peak" => r##"fill="#eef6fc""##,
        "ship" | "berth" => r##"fill="#c2410c""##,
        "fixed" | "blank" => r##"fill="#fff""##,
        "proof" => r##"fill="#fdd663" fill-opacity=".6" stroke="#8a6100""##,

        "wall" => r##"fill="#253247""##,
        "shade" => r##"fill="#dde2ea""##,
        "lines" | "split" => r##"stroke="#98a2b3""##,
        "sum across" | "sum down" => r##"fill="#fff" font-size="14""##,
        "given" => r##"fill="#101828" font-size="23" font-weight="bold""##,
        "digit" => r##"fill="#175cd3" font-size="23""##,
        "fault" => r##"fill="#d92d20""##,
        "conflict" => r##"fill="#d92d20" fill-opacity=".09" stroke="#d92d20" stroke-width="1.5""##,
        "repair" => r##"fill="#fff" stroke="#d92d20""##,
        "repair unique" => r##"fill="#fdd663" stroke="#d92d20""##,
        "new-sum" => r##"fill="#101828" font-size="13" font-weight="bold""##,
        _ => unreachable!("the class {class} has no paint"),
    }
}
