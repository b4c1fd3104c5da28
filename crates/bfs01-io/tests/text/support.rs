use bfs01::Query;
use bfs01_io::graph::{GraphReader, Network};
use bfs01_io::{Audience, Input};

#[track_caller]
pub fn read_with(reader: GraphReader, content: impl Into<Vec<u8>>) -> Network {
    reader.read(Input::bytes("file", content)).unwrap()
}

#[track_caller]
pub fn read(content: impl Into<Vec<u8>>) -> Network {
    read_with(GraphReader::new(), content)
}

/// Every edge as `from>to:value`, sorted.
pub fn edges(network: &Network) -> String {
    let edge = |(from, to, value)| format!("{}>{}:{value}", network.name(from), network.name(to));
    let mut edges: Vec<_> = network.graph().edges().map(edge).collect();
    edges.sort();
    edges.join(" ")
}

pub fn cost(network: &Network, from: &str, to: &str) -> Option<u64> {
    let query = Query::between(network.node(from).unwrap(), network.node(to).unwrap());
    network.graph().cost(&query).unwrap()
}

/// Checks that the read fails, with each of `words` in the message or the hint.
#[track_caller]
pub fn refused_with(reader: GraphReader, content: &str, words: &[&str]) {
    let excerpt: String = content.chars().take(200).collect();
    let Err(error) = reader.read(Input::bytes("file", content)) else {
        panic!("{excerpt:?} was read");
    };
    let message = format!("{error}; {}", error.hint(Audience::Command).unwrap_or_default());
    assert!(words.iter().all(|word| message.contains(word)), "{excerpt:?}: {message}");
}

#[track_caller]
pub fn refused(content: &str, words: &[&str]) {
    refused_with(GraphReader::new(), content, words);
}

#[track_caller]
pub fn assert_warns(network: &Network, words: &str) {
    let warnings = network.warnings();
    assert!(warnings.iter().any(|warning| warning.contains(words)), "{warnings:?}");
}
