//! GraphML, as NetworkX, OSMnx, igraph and yEd write it. An edge's attributes are its columns.

use foldhash::{HashMap, HashSet};

use super::GraphReader;
use super::edges::{Contents, Edges};
use super::names::Texts;
use super::records::Records;
use crate::text::{MAX_TITLE_LINES, Tag, Text, Xml};
use crate::{Error, Result, memory};

/// What the `<key>` elements declare.
#[derive(Default)]
struct Keys {
    /// The name of each attribute of edges, by its id. NetworkX gives a name an id for each type.
    names: HashMap<String, String>,
    /// Those names in order, and their defaults.
    attributes: Vec<String>,
    defaults: HashMap<String, String>,
    /// igraph and yEd make up the nodes' ids, and keep what users call them under this key.
    label: Option<String>,
}

struct Parser<'a> {
    keys: Keys,
    records: Records<'a>,
    /// The label of each declared node, as a key of `label_texts`.
    labels: Vec<u32>,
    label_texts: Texts,
}

pub(super) fn recognise(text: &mut Text) -> Result<bool> {
    let is_markup = |line: &str| line.trim_start().starts_with('<');
    let top = text.peek_start(200)?;
    let titles = top.iter().take_while(|line| !is_markup(line.text)).count();
    let found = titles <= MAX_TITLE_LINES
        && top.iter().any(|line| is_markup(line.text) && line.text.contains("<graphml"));
    text.skip_title_lines(if found { titles } else { 0 })?;
    Ok(found)
}

pub(super) fn read(text: &mut Text, options: &GraphReader) -> Result<Contents> {
    let xml = &mut Xml::new(text);
    let mut parser = Parser::run(xml, options).map_err(|error| error.at_line(xml.line()))?;
    let is_labelled = parser.keys.label.is_some();
    let is_renamed = is_labelled && parser.name_by_labels()?;
    let format = if is_renamed { "GraphML, with nodes named by their labels" } else { "GraphML" };
    let mut contents = parser.records.finish(format)?;
    let warning = "not every node has a label of its own, so all go by their ids";
    contents.warnings.extend((is_labelled && !is_renamed).then(|| warning.into()));
    Ok(contents)
}

impl Keys {
    fn declare(&mut self, key: &Tag, xml: &mut Xml<'_>) -> Result<()> {
        const MAX_KEYS: usize = 10_000;
        let (id, drawing) = (key.require("id")?, key.get("yfiles.type")?);
        let name = match drawing.as_deref() {
            Some("edgegraphics") => Some("label".into()),
            _ => key.get("attr.name")?.or(drawing.is_none().then(|| id.clone())),
        };
        if id == "v_name" || drawing.as_deref() == Some("nodegraphics") {
            self.label = Some(id.clone());
        }
        let is_of_edges = matches!(key.get("for")?.as_deref(), None | Some("edge" | "all"));
        let Some(name) = name.filter(|_| is_of_edges) else { return xml.skip() };
        while let Some(child) = xml.child(None)? {
            let text = content(xml)?;
            self.defaults.extend((child.name() == "default").then(|| (name.clone(), text)));
        }
        if !self.attributes.contains(&name) {
            self.attributes.push(name.clone());
        }
        self.names.insert(id, name);
        let too_many = || Error::limit(format!("edges have more than {MAX_KEYS} keys"));
        (self.names.len() <= MAX_KEYS).then_some(()).ok_or_else(too_many)
    }
}

impl<'a> Parser<'a> {
    fn run(xml: &mut Xml<'_>, options: &'a GraphReader) -> Result<Self> {
        let mut keys = Keys::default();
        xml.child(None)?;
        let graph = loop {
            let tag = xml.child(None)?.ok_or_else(|| Error::new("the file holds no <graph>"))?;
            match tag.name() {
                "graph" => break tag,
                "key" => keys.declare(&tag, xml)?,
                _ => xml.skip()?,
            }
        };
        let records = Records::new(&keys.attributes, options)?;
        let mut parser = Self { keys, records, labels: Vec::new(), label_texts: Texts::default() };
        parser.graph(&graph, xml)?;
        // The rest of the root, then whatever follows it.
        for _ in 0..2 {
            while let Some(tag) = xml.child(None)? {
                if let name @ ("graph" | "graphml" | "key") = tag.name() {
                    return Err(Error::new(format!("a <{name}> follows the graph"))
                        .with_hint("save one graph to a file, with its keys first"));
                }
                xml.skip()?;
            }
        }
        Ok(parser)
    }

    fn graph(&mut self, graph: &Tag, xml: &mut Xml<'_>) -> Result<()> {
        let directed = graph.get("edgedefault")?.as_deref() == Some("directed");
        while let Some(tag) = xml.child(None)? {
            match tag.name() {
                "node" => self.node(&tag, xml)?,
                "edge" => self.edge(&tag, directed, xml)?,
                "hyperedge" => return Err(Error::new("a hyperedge has no two ends to go by")),
                _ => xml.skip()?,
            }
        }
        Ok(())
    }

    fn node(&mut self, node: &Tag, xml: &mut Xml<'_>) -> Result<()> {
        let id = node.require("id")?;
        let key = self.records.edges.nodes.key(&id)?;
        let data = self.data(xml)?;
        if let Some(label) = &self.keys.label {
            let label = data.iter().find(|(key, text)| key == label && !text.is_empty());
            let label = self.label_texts.key(label.map_or(&id, |(_, text)| text))?;
            memory::push(&mut self.labels, label)?;
        }
        memory::push(&mut self.records.edges.declared, key)
    }

    fn edge(&mut self, edge: &Tag, directed: bool, xml: &mut Xml<'_>) -> Result<()> {
        let (line, from, to) = (xml.line(), edge.require("source")?, edge.require("target")?);
        let directed = edge.get("directed")?.map_or(directed, |own| own == "true" || own == "1");
        let data = self.data(xml)?;
        let Keys { names, defaults, .. } = &self.keys;
        let get = |name: &str| {
            let own = data.iter().rfind(|(key, _)| names.get(key).is_some_and(|it| it == name));
            own.map(|(_, text)| text).or(defaults.get(name)).map(Into::into)
        };
        self.records.push(line, [&from, &to], get).map_err(|error| error.at_line(line))?;
        if directed { Ok(()) } else { self.records.edges.make_last_two_way() }
    }

    /// The keys and values in a node or an edge. A graph inside it, as yEd's groups have, is read.
    fn data(&mut self, xml: &mut Xml<'_>) -> Result<Vec<(String, String)>> {
        let mut data = Vec::new();
        while let Some(tag) = xml.child(None)? {
            match tag.name() {
                "data" => memory::push(&mut data, (tag.require("key")?, content(xml)?))?,
                "graph" => self.graph(&tag, xml)?,
                _ => xml.skip()?,
            }
        }
        Ok(data)
    }

    /// Puts the labels in place of the ids, if they tell all nodes apart.
    fn name_by_labels(&mut self) -> Result<bool> {
        let Edges { from, to, declared, nodes, .. } = &mut self.records.edges;
        let (mut by_id, mut distinct) = (HashMap::default(), HashSet::default());
        by_id.try_reserve(declared.len())?;
        distinct.try_reserve(declared.len())?;
        by_id.extend(declared.iter().copied().zip(self.labels.iter().copied()));
        distinct.extend(self.labels.iter().copied());
        if distinct.len() != by_id.len()
            || !from.iter().chain(&*to).all(|id| by_id.contains_key(id))
        {
            return Ok(false);
        }
        [from, to, declared].into_iter().flatten().for_each(|id| *id = by_id[id]);
        *nodes = std::mem::take(&mut self.label_texts);
        Ok(true)
    }
}

/// The text of the open element or, if that holds a drawing of yEd's, of its first label.
fn content(xml: &mut Xml<'_>) -> Result<String> {
    fn gather(xml: &mut Xml<'_>, is_wanted: bool, text: &mut String) -> Result<()> {
        while let Some(child) = xml.child(is_wanted.then_some(text))? {
            let is_label = matches!(child.name(), "NodeLabel" | "EdgeLabel");
            gather(xml, is_label && text.trim().is_empty(), text)?;
        }
        Ok(())
    }
    let mut text = String::new();
    gather(xml, true, &mut text)?;
    Ok(text.trim().into())
}
