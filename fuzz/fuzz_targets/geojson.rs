#![no_main]

use bubbl_server_fuzz::check;
use bubbl_server_fuzz::import::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes, Format::GeoJson));
