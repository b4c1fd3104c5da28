//! Numbers and conditions, as they come in fields and flags.

#![no_main]

use bfs01_io::graph::Condition;
use bfs01_io::number::{cost, integer, real};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let whole = integer(text).ok();
    assert_eq!(cost(text).ok(), whole.and_then(|whole| whole.try_into().ok()));
    if let Some(whole) = whole {
        assert_eq!(real(text).unwrap(), whole as f64);
    }
    if let Ok(condition) = text.parse::<Condition>() {
        assert!(condition.to_string().contains(['=', '<', '>']));
    }
});
