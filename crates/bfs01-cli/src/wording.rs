//! Spells the settings that the readers' messages name, as flags.

use bfs01_io::{Message, Setting};

pub(crate) fn worded(message: &Message) -> String {
    message.worded(flag)
}

fn flag(setting: &Setting) -> String {
    let flag = format!("--{}", setting.name().replace('_', "-"));
    match setting {
        Setting::Switch("directed", false) => "--undirected".into(),
        Setting::Switch(_, true) => flag + " yes",
        Setting::Switch(_, false) => flag + " no",
        Setting::Number(_, number) => format!("{flag} {number}"),
        Setting::Text(_, text) => format!("{flag} {}", shell_word(text)),
        Setting::Columns(columns) => {
            format!("{flag} {}", Vec::from_iter(columns.iter().map(usize::to_string)).join(","))
        }
        Setting::Costs(rules) => {
            let rule = |(key, cost): &(String, Option<u32>)| {
                let cost = cost.map_or("blocked".into(), |cost| cost.to_string());
                format!("{flag} {}", shell_word(&format!("{key}={cost}")))
            };
            Vec::from_iter(rules.iter().map(rule)).join(" ")
        }
        _ => flag,
    }
}

fn shell_word(text: &str) -> String {
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "=.-".contains(c)) {
        text.into()
    } else if text.contains('\'') {
        format!("\"{text}\"")
    } else {
        format!("'{text}'")
    }
}
