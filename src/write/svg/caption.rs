//! The words and the legend under a picture.

/// A narrow grid gets a caption of this width, so that the words do not stack up.
const MIN_WIDTH: usize = 240;
/// The viewer chooses the font, so this is a generous mean width of a letter at size 12.
const LETTER: usize = 6;
const LINE: usize = 17;
/// The side of a sample in the legend: half a cell.
const SAMPLE: usize = 20;

/// An entry of the legend.
pub struct Key {
    pub label: &'static str,
    /// The markup of one cell.
    pub sample: String,
}

/// The markup to go under a grid of `size`, and the size of both together.
pub fn set(summary: &str, legend: &[Key], size: [usize; 2]) -> (String, [usize; 2]) {
    if summary.is_empty() && legend.is_empty() {
        return (String::new(), size);
    }
    let width = size[0].max(MIN_WIDTH);
    let mut bottom = size[1] + 4;
    let mut markup =
        String::from(r##"<g class="caption" fill="#344054" font-size="12" text-anchor="start">"##);
    let words: Vec<_> = summary.split_whitespace().collect();
    for line in wrap(&words, width, |word| (word.chars().count() + 1) * LETTER) {
        bottom += LINE;
        markup += &format!(r#"<text y="{bottom}">{}</text>"#, escape(&line.join(" ")));
    }
    let key_width = |key: &Key| SAMPLE + (key.label.len() + 4) * LETTER;
    for line in wrap(legend, width, key_width) {
        let top = bottom + 9;
        let mut left = 0;
        for key @ Key { label, sample } in line {
            markup += &format!(r#"<g transform="translate({left} {top})">"#);
            markup += &format!(r#"<g transform="scale(.5)" text-anchor="middle">{sample}</g>"#);
            markup += &format!(r#"<text x="26" y="14">{label}</text></g>"#);
            left += key_width(key);
        }
        bottom = top + SAMPLE;
    }
    (markup + "</g>\n", [width, bottom])
}

/// Cuts `items` into lines of at most `width`.
fn wrap<T>(items: &[T], width: usize, measure: impl Fn(&T) -> usize) -> impl Iterator<Item = &[T]> {
    let mut used = items.first().map_or(0, &measure);
    items.chunk_by(move |_, next| {
        let fits = used + measure(next) <= width;
        used = measure(next) + if fits { used } else { 0 };
        fits
    })
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
