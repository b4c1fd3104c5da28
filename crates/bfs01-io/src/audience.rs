//! Ready-made wordings, for callers that do not word a [`Message`](crate::Message) themselves.
#![allow(deprecated)]

use crate::Setting;

/// Whom a hint is worded for.
#[deprecated(note = "word `Error::remedy` with `Message::worded`")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// Users of the command: hints name flags.
    Command,
    /// Users of the Python package: hints name keywords.
    Python,
}

pub(crate) fn as_flag(setting: &Setting) -> String {
    let value = match setting {
        Setting::Switch("directed", false) => return "--undirected".into(),
        Setting::Named(_) => String::new(),
        Setting::Switch(_, on) => if *on { " yes" } else { " no" }.into(),
        Setting::Number(_, number) => format!(" {number}"),
        Setting::Text(_, text) => format!(" '{text}'"),
        Setting::Columns(columns) => format!(" {}", listed(columns, ",", usize::to_string)),
        Setting::Costs(rules) => listed(rules, " --cost", |(key, cost)| match cost {
            Some(cost) => format!(" '{key}={cost}'"),
            None => format!(" {key}=blocked"),
        }),
    };
    format!("--{}{value}", setting.name().replace('_', "-"))
}

pub(crate) fn as_keyword(setting: &Setting) -> String {
    let value = match setting {
        Setting::Named(_) => String::new(),
        Setting::Switch(_, on) => if *on { "True" } else { "False" }.into(),
        Setting::Number(_, number) => number.to_string(),
        Setting::Text(_, text) => format!("'{text}'"),
        Setting::Columns(columns) => format!("({})", listed(columns, ", ", usize::to_string)),
        Setting::Costs(rules) => {
            let cost = |cost: Option<u32>| cost.map_or("None".into(), |cost| cost.to_string());
            format!("{{{}}}", listed(rules, ", ", |rule| format!("'{}': {}", rule.0, cost(rule.1))))
        }
    };
    format!("{}={value}", setting.name().replace("cost", "costs"))
}

fn listed<T>(items: &[T], joint: &str, spell: impl Fn(&T) -> String) -> String {
    Vec::from_iter(items.iter().map(spell)).join(joint)
}
