//! Every graph format. The last byte picks the options, and whether to wrap the rest as GraphML.

#![no_main]

use bfs01::{Claim, Query};
use bfs01_io::graph::{CostModel, GraphReader, Network};
use bfs01_io::{Input, Scale, printable};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&options, content)) = bytes.split_last() else { return };
    let content = if options < 192 { content.into() } else { graphml(content) };
    match reader(options).read(Input::bytes("fuzz", content).max_unzipped(1 << 20)) {
        Ok(network) => check(&network),
        Err(error) => assert_eq!(printable(error.cause()), error.cause()),
    }
});

fn graphml(body: &[u8]) -> Vec<u8> {
    let keys = b"<key id='w' attr.name='weight'/><key id='v_name' for='node'/>";
    [b"<graphml>", &keys[..], b"<graph>", body, b"</graph></graphml>"].concat()
}

fn reader(options: u8) -> GraphReader {
    let reader = GraphReader::new().keep_order(true);
    let reader = match options % 8 {
        0 => reader.paid_if("weight>1.5".parse().unwrap()),
        1 => reader.paid_if("1!=a".parse().unwrap()),
        2 => reader.scale(Scale::new(2.5).unwrap()),
        3 => reader.pay_for(CostModel::Reversals),
        4 => reader.pay_for(CostModel::Changes("3".into())),
        5 => reader.columns("b", "1", Some("3")),
        6 => reader.directed(false),
        _ => reader,
    };
    match options / 8 % 8 {
        2 => reader.header(true),
        3 => reader.header(false),
        4 => reader.separator(';'),
        5 => reader.then("3"),
        6 => reader.then("weight"),
        _ => reader,
    }
}

/// Each name leads back to its node, and the graph can be searched.
fn check(network: &Network) {
    let graph = network.graph();
    if graph.is_empty() || graph.len() > 1000 {
        return;
    }
    for (node, name) in (0..).zip(network.names()) {
        assert_eq!(network.node(&name).unwrap(), node);
    }
    let query = Query::between(0, graph.len() as u32 - 1);
    let path = graph.path(&query).unwrap();
    graph.verify(&query, Claim::Path(path.as_ref())).unwrap();
    assert!(path.is_none_or(|path| network.edges_of(&path).unwrap().len() == path.steps()));
}
