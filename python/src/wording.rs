//! Spells the settings that the readers' messages name, as keywords.

use bfs01_io::{Message, Setting};

pub fn worded(message: &Message) -> String {
    message.worded(keyword)
}

fn keyword(setting: &Setting) -> String {
    match setting {
        Setting::Switch(name, true) => format!("{name}=True"),
        Setting::Switch(name, false) => format!("{name}=False"),
        Setting::Number(name, number) => format!("{name}={number}"),
        Setting::Text(name, text) => format!("{name}={}", literal(text)),
        Setting::Columns(columns) => {
            format!("columns=({})", Vec::from_iter(columns.iter().map(usize::to_string)).join(", "))
        }
        Setting::Costs(rules) => {
            let rule = |(key, cost): &(String, Option<u32>)| {
                format!("{}: {}", literal(key), cost.map_or("None".into(), |cost| cost.to_string()))
            };
            format!("costs={{{}}}", Vec::from_iter(rules.iter().map(rule)).join(", "))
        }
        Setting::Named("cost") => "costs=".into(),
        other => format!("{}=", other.name()),
    }
}

fn literal(text: &str) -> String {
    format!("'{}'", text.escape_debug())
}
