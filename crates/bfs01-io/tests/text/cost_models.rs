use bfs01_io::Scale;
use bfs01_io::graph::{Condition, CostModel, GraphReader};

use crate::support::*;

fn paid_if(condition: &str) -> GraphReader {
    GraphReader::new().paid_if(condition.parse().unwrap())
}

fn pay_for(model: &str) -> GraphReader {
    GraphReader::new().pay_for(model.parse().unwrap())
}

#[test]
fn conditions_compare_numbers_and_text() {
    let table = "from;to;km;road type;built;ref\n\
        a;b;2;A 1;1999-12-31;9007199254740992\n\
        b;c;2,5;007;2000-01-01;9007199254740993\n\
        c;d;10;7;2010-06-01;\n";
    for (condition, [first, second, third]) in [
        ("km=2.0", [1, 0, 0]),
        ("km != 2", [0, 1, 1]),
        ("km<2.5", [1, 0, 0]),
        ("KM<=2.5", [1, 1, 0]),
        ("3>2.5", [0, 0, 1]),
        ("km >= 2.5", [0, 1, 1]),
        ("road type = A 1", [1, 0, 0]),
        ("road type = 7", [0, 1, 1]),
        ("road type != 7", [1, 0, 0]),
        ("road type = '007'", [0, 1, 0]),
        ("built < 2000-01-01", [1, 0, 0]),
        ("ref = 9007199254740993", [0, 1, 0]),
        ("road type != 'a=b'", [1, 1, 1]),
        ("km < '2km'", [1, 1, 1]),
        ("ref =", [0, 0, 1]),
    ] {
        let expected = format!("a>b:{first} b>c:{second} c>d:{third}");
        assert_eq!(edges(&read_with(paid_if(condition), table)), expected, "{condition}");
    }
    assert_warns(&read_with(paid_if("road type = a 1"), table), "no edge has");
    assert_warns(&read_with(paid_if("road type != a 1"), table), "every edge has");
    refused_with(paid_if("road type > 5"), table, &["file:2:7:", "'A 1' is not a number"]);
    refused_with(paid_if("km > 2km"), table, &["file:2:5:", "'2km' is not"]);
    refused_with(paid_if("toll = yes"), table, &["no column 'toll'", "'km'"]);
}

#[test]
fn weight_names_the_weight_where_columns_have_no_names() {
    for content in [
        "1 2 -0.5\n2 3 200.5\n",
        "from,to,cost\n1,2,200\n2,3,201\n",
        "p sp 3 2\na 1 2 200\na 2 3 201\n",
        "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 -0.5\n2 3 200.5\n",
    ] {
        assert_eq!(edges(&read_with(paid_if("weight>200"), content)), "1>2:0 2>3:1", "{content:?}");
    }
    let picked = paid_if("weight>200").columns("1", "2", Some("4"));
    assert_eq!(edges(&read_with(picked, "a b 0 201\n")), "a>b:1");
    refused_with(paid_if("weight>1"), "a b\n", &["no column 'weight'"]);
}

#[test]
fn lines_keep_their_names() {
    let network =
        read_with(pay_for("changes:line"), "u,v,line\na,b,red\nb,c,12\nc,d,12\nb,d,red\n");
    assert_eq!(network.lines(), ["12", "red"]);
    assert_eq!([cost(&network, "a", "c"), cost(&network, "a", "d")], [Some(1), Some(0)]);
    refused_with(pay_for("changes:3"), "a,b,red\nb,c,\n", &["file:2:", "name of a line"]);
}

#[test]
fn reversals_need_no_weights() {
    assert_eq!(cost(&read_with(pay_for("reversals"), "a b 0.5\nc b x\n"), "a", "c"), Some(1));
}

#[test]
fn models_that_cannot_be_combined_are_refused() {
    let table = "a b 1\n";
    refused_with(paid_if("3=1").pay_for(CostModel::Reversals), table, &["--paid-if or --pay-for"]);
    refused_with(pay_for("reversals").directed(false), table, &["nothing to reverse"]);
    refused_with(
        pay_for("reversals"),
        "Source,Target,Type\na,b,Undirected\n",
        &["nothing to reverse"],
    );
    refused_with(pay_for("changes:3").columns("1", "2", Some("3")), table, &["play no part"]);
    refused_with(paid_if("1=a").columns("1", "2", Some("3")), table, &["play no part"]);
}

#[test]
fn malformed_options_are_refused() {
    for text in [
        "",
        "km",
        ">5",
        "km ! 5",
        "km => 5",
        "km > 1,000",
        "km >",
        "km>3 and toll=yes",
        "3<km<5",
        "a='x' or b='y'",
    ] {
        assert!(text.parse::<Condition>().is_err(), "{text}");
    }
    for text in ["", "changes", "changes:", "turns"] {
        assert!(text.parse::<CostModel>().is_err(), "{text}");
    }
}

fn scaled(factor: f64) -> GraphReader {
    GraphReader::new().scale(Scale::new(factor).unwrap())
}

#[test]
fn weights_are_scaled_in_every_format() {
    for content in [
        "1 2 1.26\n2 3 0.04\n3 1 7\n1 3 0\n",
        "from;to;cost\n1;2;1,26\n2;3;0,04\n3;1;7\n1;3;0\n",
        "p sp 3 4\na 1 2 1.26\na 2 3 0.04\na 3 1 7\na 1 3 0\n",
        "%%MatrixMarket matrix coordinate real general\n3 3 4\n1 2 1.26\n2 3 4e-2\n3 1 7\n1 3 0\n",
        "1 2 {'weight': 1.26}\n2 3 {'weight': 0.04}\n3 1 {'weight': 7}\n1 3 {'weight': 0}\n",
    ] {
        let network = read_with(scaled(10.0), content);
        assert_eq!(edges(&network), "1>2:13 1>3:0 2>3:0 3>1:70", "{content:?}");
        assert_warns(&network, "multiplied by 10 and rounded; 1 non-zero cost became free");
    }
}

#[test]
fn costs_made_free_are_counted_over_all_blocks() {
    let content = "10 20 4\n20 30 26\n".repeat(100_000);
    assert_warns(&read_with(scaled(0.1), content), "100000 non-zero costs");
    let harmless = read_with(scaled(2.0), "a b 1.5\n");
    assert!(harmless.warnings().is_empty());
    assert!(harmless.notes().iter().any(|note| note.contains("multiplied by 2")));
}

#[test]
fn a_scale_is_never_ignored() {
    refused("a b 0.5\n", &["--scale 100"]);
    refused_with(scaled(10.0), "a b\n", &["no weights to scale"]);
    refused_with(scaled(10.0), "a b {}\n", &["no edge has 'weight'"]);
    refused_with(scaled(10.0), "from,to,km\na,b,1.5\n", &["no weights to scale", "--columns"]);
    refused_with(scaled(10.0).pay_for(CostModel::Reversals), "a b 1\n", &["leave out --scale"]);
    refused_with(scaled(10.0), "a b 1\nb c -0.01\n", &["file:2:5:", "not a cost"]);
    refused_with(scaled(10.0), "a b nan\n", &["not a cost"]);
    refused_with(scaled(1e9), "a b 5\n", &["file:1:5:", "largest cost"]);
}
