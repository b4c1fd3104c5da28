//! The `KEY=COST` of maps.

#![no_main]

use bfs01_io::map::CostRule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<CostRule>() {
        assert_eq!(rule.to_string().parse::<CostRule>().unwrap(), rule);
    }
});
